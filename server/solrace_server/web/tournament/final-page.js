// The final table's lasting page.

import { fetchDocument } from "../client/documents.js";
import { h, panel } from "../ui/dom.js";
import { framed, hero } from "../ui/frame.js";
import { pageOrRefusal } from "../ui/message-page.js";
import { link } from "../ui/navigation.js";
import { setTitle } from "../ui/screens.js";
import { linkField } from "../ui/sharing.js";
import { dateAndTime } from "../ui/times.js";
import { inALine, say } from "../ui/words.js";
import { TournamentResults } from "./results.js";
import { winnerLine } from "./status.js";
import { exportLinks, ResultTabs, roundName } from "./tabs.js";
import { titleOf } from "./words.js";

/** @param {string} id */
export const finalPage = (id) =>
  pageOrRefusal(async () => {
    /** @type {FinalTable} */
    const table = await fetchDocument(`/tournament/${id}.json`);
    const { rows, rounds } = table;
    const plan = table.settings.tournament;
    // A final table from before there were `winners` was won by those who rank first.
    const winners = rows.filter(
      ({ player, rank, points }) => table.winners?.includes(player) ?? (rank === 1 && points > 0),
    );
    const tabs = new ResultTabs();
    tabs.update(new TournamentResults({ ...table, plan }));
    const about = inALine(
      say(`format.${plan.format}`),
      say("listing.players", { count: rows.length }),
      say("tournament.rounds", { count: rounds.length }),
      dateAndTime(table.began_at),
    );
    const replays = rounds.map((sheet) =>
      h(
        "li",
        {},
        sheet.replay ? link(`/race/${sheet.replay}`, roundName(sheet)) : roundName(sheet),
      ),
    );
    const side = [
      replays.length > 0 && panel(say("web.replays"), h("ol", { class: "listed" }, ...replays)),
      panel(
        say("web.share"),
        linkField(say("web.lasting_link"), `${location.origin}/tournament/${id}`),
        h("div", { class: "row" }, ...exportLinks(id)),
      ),
    ];
    setTitle(titleOf(plan));
    const element = framed(
      "stack tournament",
      hero(titleOf(plan), about),
      h("h2", { class: "announcement" }, winnerLine(winners)),
      h("div", { class: "split" }, tabs.element, h("div", { class: "stack" }, ...side)),
    );
    return { element };
  });
