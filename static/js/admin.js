// The second click of a double click may land on a button that the first has brought there, on a
// new page or a live one. On the same button it is harmless, since the server acts once.

let clickedControl = null;

addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, a.button, input[type=submit]");
    if (control && event.detail > 1 && control !== clickedControl) event.preventDefault();
    else clickedControl = control;
  },
  true,
);
