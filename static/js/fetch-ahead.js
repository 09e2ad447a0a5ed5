// Fetches the table's files into the cache while the player looks round the lobby.
// Safari ignores <link rel="prefetch">.

// One of a browser's six connections stays free for the player's tap.
const AT_ONCE = 5;

const links = [...document.getElementById("table-files").content.querySelectorAll("link")];

async function fetchInTurn() {
  while (links.length) await (await fetch(links.shift().getAttribute("href"), { priority: "low" })).blob();
}

addEventListener("load", () => {
  for (let count = 0; count < AT_ONCE; count++) fetchInTurn().catch(() => {});
});
