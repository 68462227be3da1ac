/** Taking a seat in the fair order: a look at the table first, and only then a fresh seed of one's own. */
import { copy, drawTicket, joinRequest, takeSeat } from "../proof/ticket.js";
import { seedDefect } from "../seeds.js";
import { DicewrightError, SeedsChanged, Unfair } from "./errors.js";
import { readView } from "./follower.js";
import { sessionPath } from "./link.js";
import { Player } from "./player.js";
import { readingAnAnswer } from "./proofs.js";
// Each refusal lets the house turn down one set of dice, so they are few, and the proof counts them.
const MOST_REFUSALS = 5;
/** What the caller brings to a join, in place of fresh values. */
export function ownValues(link, { playerSeed, idempotencyKey }) {
    if (playerSeed === undefined || playerSeed === null) {
        if (idempotencyKey === undefined || idempotencyKey === null)
            return {};
        throw new TypeError("a join with your own idempotency key needs your own player seed, to be the same each time");
    }
    const defect = seedDefect(playerSeed);
    if (defect)
        throw new TypeError(`the player seed ${defect}`);
    return { player_seed: playerSeed, key: link.keyOrFresh(idempotencyKey), own_seed: true };
}
export async function lookAndDraw(link, wish, options, namingSeeds = true) {
    const view = await link.get(sessionPath(wish.session), { signal: options.signal });
    const { player_seed = link.fresh(), key = link.fresh() } = wish.own_seed ? wish : {};
    const fresh = { player_seed, key, share_secret: link.fresh() };
    const ticket = readingAnAnswer(() => drawTicket({ ...wish, ...fresh }, view, namingSeeds));
    await options.save?.(copy(ticket));
    return ticket;
}
/** Send the ticket's join. Sending it again, even after a restart, gets the same seat. */
export async function sitDown(link, ticket, options) {
    try {
        for (;;) {
            const refused_joins = (ticket.refused_joins ?? 0) + 1;
            try {
                const call = { key: ticket.joining?.key, signal: options.signal };
                const answer = await link.post(sessionPath(ticket.session, "/seats"), joinRequest(ticket), call);
                return await seated(link, ticket, answer, options);
            }
            catch (error) {
                if (refused_joins > MOST_REFUSALS || !(error instanceof SeedsChanged))
                    throw error;
                // The caller's own seed is no secret any more, so a seed that is seen now may have been picked to suit it.
                const wish = { ...ticket, key: ticket.joining?.key, refused_joins };
                ticket = await lookAndDraw(link, wish, options, !ticket.own_seed);
            }
        }
    }
    catch (error) {
        if (error instanceof DicewrightError)
            error.ticket ?? (error.ticket = ticket);
        throw error;
    }
}
function seated(link, joining, answer, options) {
    const { ticket, lie } = readingAnAnswer(() => takeSeat(joining, answer));
    // Not saved: what is saved stays unanswered, so that resuming it is refused in the same way.
    if (lie)
        throw Object.assign(new Unfair(lie), { ticket });
    // The token stays out of the view, which an app may well log or pass on.
    const { seat: _seat, token: _token, ...view } = answer;
    return Player.seated(link, ticket, options, readView(view));
}
