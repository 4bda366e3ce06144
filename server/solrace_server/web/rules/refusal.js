/** Something turned down. `reason` names a `refusal.` entry of the catalogues. */
export class Refusal extends Error {
  /** @param {string} reason @param {Details} [details] */
  constructor(reason, details = {}, code = "illegal_move") {
    super(reason);
    this.reason = reason;
    this.details = details;
    this.code = code;
  }

  /** The same request may work in a moment. */
  get isTemporary() {
    if (this.reason.startsWith("damaged_")) return false;
    return this.code === "unavailable" || this.code === "rate_limited";
  }
}

/** @param {ErrorMessage} error */
export const refusalOf = ({ reason, details, message, code }) =>
  new Refusal(reason, { message, ...details }, code);

/** For a single request, which the person has to repeat. A room's lost link mends itself. */
export const noAnswer = () => new Refusal("no_answer", {}, "unavailable");
