// The controls that the racer's table and the spectators' wall share.

import { openHowToPlay } from "../ui/how-to-play.js";
import { openPreferences } from "../ui/preferences.js";
import { label, say } from "../ui/words.js";
import { openInvitation } from "./invitation.js";

const CHAT_ICON = "M4 5h16v11H10l-4 4v-4H4z";

/** What `openTools` leads to for this viewer. @param {import("../client/client.js").Client} client */
export const toolsTitle = ({ isOrganiser, room }) =>
  say(!isOrganiser ? "web.people" : room.tournament ? "organiser.title" : "host.title");

/** @param {RoomContext} page @param {import("./chat.js").Chat} chat @returns {(import("../ui/toolbar.js").Control | false)[]} */
export function roomControls(page, chat) {
  const { client } = page;
  return [
    !page.alone && {
      id: "chat",
      text: label("do.chat"),
      key: "t",
      icon: CHAT_ICON,
      run: () => chat.open(),
      unread: chat.unread,
    },
    {
      id: "help",
      text: say("web.how_to_play"),
      key: "?",
      run: () => openHowToPlay(page.game, null),
    },
    {
      id: "preferences",
      text: say("preference.title"),
      run: () => openPreferences(() => page.followPreferences()),
    },
    !page.alone &&
      !client.room.duel && {
        id: "invite",
        text: say("page.invite"),
        run: () => openInvitation(client),
      },
    !page.alone && { id: "host", text: toolsTitle(client), key: "p", run: () => page.openTools() },
    { id: "leave", text: say("web.leave"), key: "q", run: () => page.leave() },
  ];
}
