/** What src/client/joining.ts does, as tasks: a look at the table first, and only then a fresh seed of one's own. */
import { drawTicket, joinRequest, NOT_LOCKSTEP, takeSeat } from "../../proof/ticket.js";
import { Player } from "./player.js";
import { get, post, refusal, sessionPath, stop } from "./steps.js";
// Each refusal lets the house turn down one set of dice, so they are few, and the proof counts them.
const MOST_REFUSALS = 5;
/** Come back to a saved ticket's seat. If its join was never answered, that is sent again, and gets the same seat. */
export function* resume(ticket, fresh, patience) {
    const player = ticket.joining ? yield* sitDown(ticket, fresh, patience) : new Player(ticket);
    yield* player.look(patience);
    return player;
}
/** A `saved` ticket for the table is taken up instead, or the new one would overwrite the only key to its seat. */
export function* join(wish, fresh, patience, saved) {
    if (saved && !saved.left) {
        insist(wish.lockstep, saved);
        try {
            return yield* resume(saved, fresh, patience);
        }
        catch (error) {
            refusal(error, ...(saved.joining ? [401, 409, 422] : [])); // that join took no seat
        }
    }
    const keys = wish.keys ?? (yield* get("/.well-known/jwks.json"));
    return yield* sitDown(yield* lookAndDraw({ ...wish, keys }, fresh), fresh, patience);
}
export function insist(lockstep, table) {
    if (lockstep && table.lockstep !== true)
        stop("not_lockstep", NOT_LOCKSTEP);
}
function* lookAndDraw(wish, fresh) {
    const view = yield* get(sessionPath(wish.session));
    insist(wish.lockstep, view);
    const ticket = drawTicket({ ...wish, player_seed: fresh(), key: fresh(), share_secret: fresh() }, view);
    yield { save: JSON.stringify(ticket) };
    return ticket;
}
function* sitDown(drawn, fresh, patience) {
    let answer;
    try {
        answer = yield* post(sessionPath(drawn.session, "/seats"), joinRequest(drawn), drawn.joining?.key);
    }
    catch (error) {
        const { code } = refusal(error, 409);
        const refused_joins = (drawn.refused_joins ?? 0) + 1;
        if (refused_joins > MOST_REFUSALS || code !== "seeds_changed")
            throw error;
        return yield* sitDown(yield* lookAndDraw({ ...drawn, refused_joins }, fresh), fresh, patience);
    }
    const { ticket, lie } = takeSeat(drawn, answer);
    // Not saved: what is saved stays unanswered, so that resuming it is refused in the same way.
    if (lie)
        stop("unfair", lie);
    const player = new Player(ticket);
    // The token stays out of the view, which an app may well log or pass on.
    yield* player.see(patience, { ...answer, seat: undefined, token: undefined });
    return player;
}
