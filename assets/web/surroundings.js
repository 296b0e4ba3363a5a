// What lies around the canvas: the title, the address, the full screen and the screen reader.

const surroundings = { fragment: undefined, wantsFullscreen: false };

Object.assign(services, {
  setTitle(title) {
    document.title = title;
  },
  setFullscreen(on) {
    surroundings.wantsFullscreen = on;
    // A link that opens as a presentation gets the browser's window, and not the screen.
    if (on && navigator.userActivation?.isActive) document.documentElement.requestFullscreen?.().catch(() => {});
    if (!on && document.fullscreenElement) document.exitFullscreen();
  },
  mirror(fragment, words) {
    const notice = document.getElementById("notice");
    if (notice.textContent !== words) notice.textContent = words;
    // The first address stays as it came, even if its link is damaged.
    const isChanged = ![undefined, fragment].includes(surroundings.fragment) && fragment !== null;
    surroundings.fragment = fragment;
    if (isChanged) history.replaceState(null, "", ownAddress() + (fragment && "#" + fragment));
  },
});

// The browser keeps the Esc that ends its full screen to itself.
document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement && surroundings.wantsFullscreen) tap("F5");
});
