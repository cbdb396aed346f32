// Keeps a player's page up to date, and sends their actions. All wording of the game is the server's.
"use strict";

const POLL_MS = 800;
const PATIENCE_MS = 8000;
const DOUBLE_TAP_MS = 400;
const SAID_MS = 8000;
const MOST_BYTES = Number(document.body.dataset.most);

const [game, sheet, said, away] = ["game", "sheet", "said", "away"].map((id) =>
  document.getElementById(id),
);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const words = (selector) => all(selector, game).map((each) => each.textContent);
// What must not be missed on a tab that is out of sight: a card, an order, a whisper.
const NEWS = { cards: ".card .name", yours: "[data-tab=yours] .secret h3", log: "main .log .secret" };
const tabButton = (tab) => document.querySelector(`nav [data-tab=${tab}]`);
const opened = new Map();

let polling, saying, poller;
let revoked = false;
let pressed = false;

function dress() {
  // The content security policy allows no style attribute in the page itself.
  for (const card of all("[data-colour]")) card.style.setProperty("--deck", card.dataset.colour);
  for (const section of all("details")) section.open = opened.get(section.id) ?? section.open;
  const tabs = all("main").map((main) => main.dataset.tab);
  for (const each of all("nav button")) each.hidden = !tabs.includes(each.dataset.tab);
  if (!tabs.includes(document.body.dataset.tab)) showTab(tabs[0]);
}

function show(page) {
  if (page.revision === game.dataset.revision) return;
  const before = Object.entries(NEWS).map(([tab, selector]) => [tab, words(selector)]);
  for (const section of all("details")) opened.set(section.id, section.open);
  game.innerHTML = page.body;
  for (const [tab, known] of before) {
    const unread = words(NEWS[tab]).some((each) => !known.includes(each));
    if (unread && document.body.dataset.tab !== tab) tabButton(tab).classList.add("new");
  }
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
  // A button that is replaced under a finger loses its tap. The next poll brings the same news.
  if (reply.status === 200 && !pressed) show(reply.data);
  pressed = false;
  away.hidden = reply.status === 200 || reply.status === 204;
  polling = setTimeout(poll, POLL_MS);
}

async function valueOf(blank) {
  const input = blank.querySelector("input");
  switch (blank.dataset.kind) {
    case "flag":
      return input.checked;
    case "choices":
      return all(":checked", blank).map((box) => box.value);
    case "choice": {
      const chosen = blank.querySelector(":checked")?.value ?? "";
      return chosen === "+" ? chosen + blank.querySelector("[data-new]").value : chosen;
    }
    case "document":
      return input.files[0]?.slice(0, MOST_BYTES + 1).text() ?? "";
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
  say("");
  // The form keeps the ticket that it opened with, so sending it again can never act twice.
  const { ticket } = game.dataset;
  const form = sheet.querySelector("form");
  for (const choice of all("[data-name=formation] :is(option, input)", form)) {
    if (choice.value === squadron) choice.checked = choice.selected = true;
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, { ticket, offer });
  });
  // The second half of a double tap must not land on the form.
  sheet.classList.add("opening");
  setTimeout(() => sheet.classList.remove("opening"), DOUBLE_TAP_MS);
}

async function post(form, wish) {
  const values = {};
  for (const blank of all(".blank", form)) values[blank.dataset.name] = await valueOf(blank);
  const body = JSON.stringify({ ...wish, values });
  if (new Blob([body]).size >= MOST_BYTES) {
    return { data: { message: `That is too long to send: the limit is ${MOST_BYTES / 1024} KB.` } };
  }
  return ask("/do", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
    // Under "no-referrer" some browsers withhold the origin too. This sends no path, so no token.
    referrerPolicy: "strict-origin",
  });
}

async function send(form, wish) {
  const [button, error, faces] = [".main", ".error", "[data-faces]"].map((s) => form.querySelector(s));
  if (!button || button.disabled) return;
  button.disabled = true;
  const { status, data } = await post(form, { ...wish, faces: faces ? faces.value : "" }).catch(
    () => ({ data: { message: "No answer came. Try again: it cannot happen twice." } }),
  );
  if (status === 404) return end();
  if (data.page) show(data.page);
  poll();
  if (status === 200 || status === 409) {
    if (form.isConnected) closeSheet();
    say(data.message || data.said.join("\n"));
  } else {
    error.textContent = data.message || "That could not be sent.";
    button.disabled = false;
  }
}

function showTab(tab) {
  document.body.dataset.tab = tab;
  tabButton(tab).classList.remove("new");
  for (const each of all("nav button")) each.setAttribute("aria-current", each.dataset.tab === tab);
  scrollTo(0, 0);
}

function fillDice(button) {
  const { form } = button;
  button.closest(".blank").querySelector("input").value = button.textContent;
  // With nothing else to say, the tap is the roll.
  if (all("input, select", form).length === 1) form.querySelector(".main")?.click();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (target === said) say("");
  if (target === sheet && !sheet.classList.contains("opening")) closeSheet();
  if (!button) return;
  if ("offer" in button.dataset) openSheet(button.dataset);
  if ("tab" in button.dataset) showTab(button.dataset.tab);
  if ("cancel" in button.dataset) closeSheet();
  if ("fill" in button.dataset) fillDice(button);
});

sheet.addEventListener("change", ({ target }) => {
  const newName = target.closest(".blank")?.querySelector("[data-new]");
  if (newName && newName !== target) newName.hidden = target.value !== "+";
});

for (const kind of ["pointerdown", "pointerup", "pointercancel"]) {
  addEventListener(kind, () => (pressed = kind === "pointerdown"));
}

// A phone that slept, or lost the network, catches up at once.
document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
addEventListener("pageshow", poll);
dress();
