// Plays the program's samples as they are, in short buffers that are laid end to end.

/** In seconds: how far the sound is ahead, so that a slow frame leaves no gap. */
const SOUND_LEAD = 0.09;

const speaker = {
  context: null,
  rate: 0,
  /** The sample at which the next buffer starts. */
  next: 0,
  /** Until a click or a key allows sound, time goes on without it. */
  now() {
    const seconds = this.context?.state === "running" ? this.context.currentTime : performance.now() / 1000;
    return Math.ceil(seconds * this.rate);
  },
  /** A browser may also suspend it later, as for a phone call. */
  wake() {
    if (this.rate && navigator.userActivation?.hasBeenActive !== false) {
      this.context ??= new AudioContext({ sampleRate: this.rate });
      if (this.context.state !== "running") this.context.resume().catch(() => {});
    }
  },
};

Object.assign(services, {
  openSpeaker(rate) {
    speaker.rate = rate;
    speaker.wake();
  },
  framesWanted() {
    const [now, lead] = [speaker.now(), Math.round(SOUND_LEAD * speaker.rate)];
    if (speaker.next < now || speaker.next > now + lead) speaker.next = now + (lead >> 1);
    return now + lead - speaker.next;
  },
  play(bytes) {
    const [samples, { context, rate }] = [new Int16Array(bytes.buffer), speaker];
    const length = samples.length / 2;
    if (context?.state === "running" && samples.some((sample) => sample !== 0)) {
      const buffer = context.createBuffer(2, length, rate);
      for (const side of [0, 1]) {
        buffer.getChannelData(side).forEach((_, at, all) => (all[at] = samples[2 * at + side] / 32768));
      }
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(speaker.next / rate);
    }
    speaker.next += length;
  },
});

for (const type of ["pointerup", "keydown"]) addEventListener(type, () => speaker.wake());
