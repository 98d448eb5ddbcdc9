/** Quiet sounds, and calling someone back to a hidden tab. */

/** Notes, in hertz. */
const TUNES = { stone: [330], end: [523, 659, 784], call: [659, 880] };
const NOTE_SECONDS = 0.12;
const VOLUME = 0.12;

const title = document.title;
/** @type {AudioContext | undefined} */
let audio;

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.title = title;
});

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  // A browser refuses sound from a page that no one has touched.
  const allowed = navigator.userActivation?.hasBeenActive ?? true;
  if (!allowed || document.documentElement.hasAttribute("data-muted")) return;
  const context = (audio ??= new AudioContext());
  context.resume();
  TUNES[tune].forEach((frequency, n) => {
    const start = context.currentTime + n * NOTE_SECONDS;
    const end = start + 1.5 * NOTE_SECONDS;
    const note = new OscillatorNode(context, { frequency, type: "triangle" });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(end);
  });
}

/** @param {string} news */
export function call(news) {
  if (document.hidden) document.title = `● ${news}`;
  sound("call");
}
