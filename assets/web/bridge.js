// The calls of src/host/browser.rs, and the queue of events that goes the other way.

/** Taken before anything has changed, for saving a scene as a page of its own. */
const untouchedPage = document.documentElement.cloneNode(true);

/** By name. Each gets its arguments and then some bytes, and returns bytes or anything JSON. */
const services = {
  takeEvents: () => events.splice(0),
  userAgent: () => navigator.userAgent,
  logError: (text) => console.error(text),
};

/** The messages of src/app/platform/page/input.rs. */
const events = [];

function send(...messages) {
  events.push(...messages);
  redrawIn(0);
}

const bridge = (() => {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  // An address beyond 2 GiB arrives as a negative number.
  const view = (start, length) => new Uint8Array(wasm_memory.buffer, start >>> 0, length);
  // Half of a surrogate pair is no text to Rust, and would spoil the whole answer.
  const whole = (_, value) => (typeof value === "string" ? decoder.decode(encoder.encode(value)) : value);
  let answer;
  return {
    now: () => performance.now(),
    date: () => Date.now(),
    call(request, length, bytes, bytesLength) {
      try {
        const [name, ...details] = JSON.parse(decoder.decode(view(request, length)));
        const outcome = services[name](...details, view(bytes, bytesLength).slice()) ?? null;
        answer = outcome instanceof Uint8Array ? outcome : encoder.encode(JSON.stringify(outcome, whole));
        return answer.length;
      } catch (error) {
        answer = encoder.encode(error.message);
        return ~answer.length;
      }
    },
    copy_answer(to) {
      view(to, answer.length).set(answer);
    },
  };
})();
