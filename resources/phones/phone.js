// Keeps a player's page up to date, and sends their actions. All wording of the game is the server's.
"use strict";

const POLL_MS = 800;
const PATIENCE_MS = 8000;
const DOUBLE_TAP_MS = 400;
const SAID_MS = 8000;

const [game, sheet, said, away] = ["game", "sheet", "said", "away"].map((id) =>
  document.getElementById(id),
);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const logTab = document.querySelector("nav [data-tab=log]");
const secretLines = () => all("main .log .secret").map((line) => line.textContent);

let polling, saying, poller;
let revoked = false;

function dress() {
  // The content security policy allows no style attribute in the page itself.
  for (const card of all("[data-colour]")) card.style.setProperty("--deck", card.dataset.colour);
}

function show(page) {
  if (page.revision === game.dataset.revision) return;
  const before = secretLines();
  game.innerHTML = page.body;
  // A whisper from the referee must not be missed.
  const unread = secretLines().some((line) => !before.includes(line));
  if (unread && document.body.dataset.tab !== "log") logTab.classList.add("new");
  Object.assign(game.dataset, { revision: page.revision, ticket: page.ticket });
  dress();
}

function say(text) {
  said.textContent = text;
  said.hidden = !text;
  clearTimeout(saying);
  saying = setTimeout(() => (said.hidden = true), SAID_MS);
}

function end() {
  revoked = true;
  const last = document.createElement("p");
  last.className = "alone";
  last.textContent = "This link no longer works. Ask the referee for a new one.";
  document.body.replaceChildren(last);
}

async function ask(path, options, controller = new AbortController()) {
  const timer = setTimeout(() => controller.abort(), PATIENCE_MS);
  try {
    const reply = await fetch(location.pathname + path, { ...options, signal: controller.signal });
    const isJson = reply.headers.get("Content-Type") === "application/json";
    return { status: reply.status, data: isJson ? await reply.json() : {} };
  } finally {
    clearTimeout(timer);
  }
}

// Starting a poll drops the one before, so that an old page never arrives after a newer one.
async function poll() {
  clearTimeout(polling);
  if (poller) poller.abort();
  if (revoked) return;
  const mine = (poller = new AbortController());
  const reply = await ask(`/news?since=${game.dataset.revision}`, {}, mine).catch(() => ({}));
  if (mine !== poller) return;
  if (reply.status === 404) return end();
  if (reply.status === 200) show(reply.data);
  away.hidden = reply.status === 200 || reply.status === 204;
  polling = setTimeout(poll, POLL_MS);
}

function valueOf(blank) {
  const input = blank.querySelector("input");
  switch (blank.dataset.kind) {
    case "flag":
      return input.checked;
    case "choices":
      return all(":checked", blank).map((box) => box.value);
    case "choice": {
      const chosen = blank.querySelector("select").value;
      return chosen === "+" ? chosen + input.value : chosen;
    }
    default:
      return input.value;
  }
}

function closeSheet() {
  sheet.hidden = true;
  sheet.replaceChildren();
}

function openSheet({ offer, squadron }) {
  sheet.replaceChildren(document.getElementById(`offer-${offer}`).content.cloneNode(true));
  sheet.hidden = false;
  // The form keeps the ticket that it opened with, so sending it again can never act twice.
  const { ticket } = game.dataset;
  const form = sheet.querySelector("form");
  const formation = form.querySelector("[data-name=formation] select");
  if (squadron && formation) formation.value = squadron;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, { ticket, offer });
  });
  // The second half of a double tap must not land on the form.
  sheet.classList.add("opening");
  setTimeout(() => sheet.classList.remove("opening"), DOUBLE_TAP_MS);
}

async function send(form, wish) {
  const [button, error, faces] = [".main", ".error", "[data-faces]"].map((s) => form.querySelector(s));
  if (!button || button.disabled) return;
  button.disabled = true;
  const values = Object.fromEntries(all(".blank", form).map((b) => [b.dataset.name, valueOf(b)]));
  const { status, data } = await ask("/do", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...wish, values, faces: faces ? faces.value : "" }),
    // Under "no-referrer" some browsers withhold the origin too. This sends no path, so no token.
    referrerPolicy: "strict-origin",
  }).catch(() => ({ data: { message: "No answer came. Try again: it cannot happen twice." } }));
  if (status === 404) return end();
  if (data.page) show(data.page);
  poll();
  if (status === 200 || status === 409) {
    if (form.isConnected) closeSheet();
    say(data.message || data.said.join("\n"));
  } else {
    error.textContent = data.message || "That is too long to send.";
    button.disabled = false;
  }
}

function showTab(tab) {
  document.body.dataset.tab = tab;
  if (tab === "log") logTab.classList.remove("new");
  for (const each of all("nav button")) each.setAttribute("aria-current", each.dataset.tab === tab);
  scrollTo(0, 0);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (target === said) say("");
  if (!button) return;
  if ("offer" in button.dataset) openSheet(button.dataset);
  if ("tab" in button.dataset) showTab(button.dataset.tab);
  if ("cancel" in button.dataset) closeSheet();
  if ("fill" in button.dataset) button.closest(".blank").querySelector("input").value = button.textContent;
});

sheet.addEventListener("change", ({ target }) => {
  const newName = target.matches("select") && target.closest(".blank").querySelector("input");
  if (newName) newName.hidden = target.value !== "+";
});

// A phone that slept, or lost the network, catches up at once.
document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
addEventListener("pageshow", poll);
dress();
