/** The addresses of a public board and of its records. Boards and users are any text. */

export const boardAddress = (...names: string[]) => `board/${names.map(encodeURIComponent).join("/")}`;

/** Where a reader is on a board: what was searched for, and the user whose record was opened. */
export interface Place {
  find?: string;
  at?: string;
}

export function placeAddress(app: string, board: string, place: Place): string {
  const query = new URLSearchParams(Object.entries(place).filter(([, text]) => text)).toString();
  return boardAddress(app, board) + (query && `?${query}`);
}

export function placeInAddress(): Place {
  const query = new URLSearchParams(location.hash.split("?")[1]);
  return { find: query.get("find") || undefined, at: query.get("at") || undefined };
}

/** The app, the board and perhaps a user. Nothing, if the link was cut short. */
export function namesAt(parts: string[]): string[] | undefined {
  try {
    const names = parts.map((part) => decodeURIComponent(part.split("?")[0]));
    return [names[0], names[1]].every((name) => name && name !== "." && name !== "..") ? names : undefined;
  } catch {
    return undefined;
  }
}
