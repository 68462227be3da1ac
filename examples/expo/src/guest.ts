/** The phone's player at a service. The token is all that a guest has, so it is kept as a password would be. */

import AsyncStorage from "@react-native-async-storage/async-storage";
import { type Client, ServiceError } from "dicewright/client";
import { getItemAsync, setItemAsync } from "expo-secure-store";
import { Platform } from "react-native";

// The service's own guests. For yours, name an app that has `guests = true`.
const APP = "~house";

// The Keychain on iOS, and the Keystore on Android. A browser has neither.
const vault = Platform.OS === "web" ? AsyncStorage : { getItem: getItemAsync, setItem: setItemAsync };

// By the address, so that a token goes to no other server. The vault's names have only letters, digits and ".-_".
const tokenName = (url: string) => `guest.${url.replace(/[^a-z\d.]/gi, (mark) => `_${mark.charCodeAt(0)}_`)}`;

export const keptToken = (url: string) => vault.getItem(tokenName(url));

/** The kept guest's token. A new guest is made only if there is none, or the service says that it has been erased. */
export async function guestToken(client: Client, url: string, signal: AbortSignal): Promise<string> {
  const kept = await keptToken(url);
  try {
    if (kept && (await client.getPlayer(kept, { signal }))) return kept;
  } catch (error) {
    if (!(error instanceof ServiceError && error.code === "unauthorized")) throw error;
  }
  const { token } = await client.createPlayer({ app: APP, signal });
  await vault.setItem(tokenName(url), token);
  return token;
}
