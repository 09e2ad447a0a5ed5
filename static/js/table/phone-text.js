// A table cannot scroll, so where the phone or WeChat enlarges all text, 大字 takes the place of that.

const PROBE_PX = 100;
const ENLARGED = 1.1;

function isEnlarged() {
  const probe = Object.assign(document.createElement("span"), { className: "visually-hidden", textContent: "字" });
  probe.style.fontSize = `${PROBE_PX}px`;
  document.body.append(probe);
  const px = parseFloat(getComputedStyle(probe).fontSize);
  probe.remove();
  return px >= PROBE_PX * ENLARGED;
}

// On an iPhone, table-frame.css undoes the enlarging. On Android only WeChat itself can.
function follow() {
  if (isEnlarged() && !document.documentElement.matches(".large-text")) {
    document.documentElement.classList.add("large-text");
    document.querySelector(".text-switch").setAttribute("aria-pressed", true);
  }
  window.WeixinJSBridge?.invoke("setFontSizeCallback", { fontSize: 0 });
}

follow();
document.addEventListener("WeixinJSBridgeReady", follow);
