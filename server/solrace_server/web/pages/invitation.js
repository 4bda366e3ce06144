import { button, h, setText } from "../dom.js";
import { say } from "../words.js";
import { labelled } from "./fields.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** The room's link, to copy, share or scan. @param {import("../link/client.js").Client} client */
export function invitation({ origin, code }) {
  const link = `${origin}/r/${code}`;
  /** @type {HTMLInputElement} */
  const field = h("input", { value: link, readonly: true, onfocus: () => field.select() });
  const copy = button(say("web.copy"), async () => {
    field.select();
    // A page on a plain-HTTP network address has no `navigator.clipboard`.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand("copy")) setText(copy, say("web.copied"));
    setTimeout(() => setText(copy, say("web.copy")), 2500);
  });
  copy.setAttribute("aria-live", "polite");
  const share =
    "share" in navigator &&
    button(say("web.share"), () => navigator.share({ url: link }).catch(() => {}));
  const qr = h("img", {
    class: "qr",
    src: `/r/${code}/qr.svg${location.protocol === "https:" ? "?tls" : ""}`,
    alt: say("web.qr"),
  });

  return h(
    "div",
    { class: "stack" },
    LOOPBACK.test(new URL(origin).hostname) &&
      h("p", { class: "warning" }, say("web.loopback"), " ", h("code", {}, "make run LAN=1")),
    h("div", { class: "row bottom" }, labelled(say("web.link"), field), copy),
    h(
      "div",
      { class: "row scan" },
      qr,
      h(
        "div",
        { class: "stack" },
        h("p", { class: "muted" }, say("web.or_code")),
        h("p", { class: "code" }, `${code.slice(0, 3)} ${code.slice(3)}`),
        share,
      ),
    ),
  );
}
