// simcord opens a picture at the window's width, which on a phone is hardly larger than its card.
// There it opens zoomed in on the spot that was tapped. A tap zooms out or in, and a drag pans.
const viewer = (part) => document.querySelector(`.media-lightbox[open] .media-lightbox-${part}`);

function zoomAt({ clientX, clientY }, { left, top, width, height }) {
  viewer("controls").firstElementChild.click();
  const [frame, image] = [viewer("frame"), viewer("image")];
  frame.scrollTo(
    ((clientX - left) / width) * image.offsetWidth - frame.clientWidth / 2,
    ((clientY - top) / height) * image.offsetHeight - frame.clientHeight / 2,
  );
}

let down;
document.addEventListener("pointerdown", (event) => (down = event));
document.addEventListener("click", (event) => {
  const { target, clientX, clientY, detail: byPointer } = event;
  if (!byPointer || !viewer("image")) return;
  const card = target.closest(".media-lightbox-trigger")?.getBoundingClientRect();
  if (card) {
    if (viewer("image").offsetWidth < 1.5 * card.width) zoomAt(event, card);
  } else if (target.matches(".media-lightbox-image, .is-zoomed, .is-zoomed *")) {
    const dragged = Math.hypot(clientX - down.clientX, clientY - down.clientY) > 8;
    if (!dragged) zoomAt(event, viewer("image").getBoundingClientRect());
  }
});

const style = new CSSStyleSheet();
style.replaceSync(`
  .media-lightbox-frame.is-zoomed { touch-action: pinch-zoom }
  @media (max-width: 480px) { .media-lightbox { padding-inline: 0 } }
`);
document.adoptedStyleSheets.push(style);
