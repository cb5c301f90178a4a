// simcord leaves a mention raw inside an embed. Discord shows the name.
import names from "/names.js";
import { appendMarkdownOrText as append } from "/simcord-text.js";

export * from "/simcord-text.js";

// A user or a channel, or else a command.
const MENTION = /<([@#])(\d+)>|<(\/[\w ]+):\d+>/;

export function appendMarkdownOrText(parent, ...rest) {
  append(parent, ...rest);
  if (!parent.matches(".embed-description")) return;
  parent.normalize();
  const texts = document.createTreeWalker(parent, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const found = MENTION.exec(text.data);
    if (!found || text.parentElement.closest("code")) continue;
    const [tag, sign, id, command] = found;
    const mention = document.createElement("span");
    mention.className = command ? "command-mention" : "mention";
    mention.textContent = command ?? sign + (names[id] ?? "unknown");
    text.splitText(found.index).deleteData(0, tag.length);
    text.after(mention);
  }
}
