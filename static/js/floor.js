// Tells the owner of a browser that is too old so. It must run in any browser, hence ES5.

(function () {
  // The first came with Chrome 86; the second with Safari 14.1 and Firefox 91.
  var isRecent = Element.prototype.replaceChildren && window.Intl && Intl.DateTimeFormat.prototype.formatRange;
  if (!isRecent) document.getElementById("old-browser").removeAttribute("hidden");
})();
