// Each sound is a puff of filtered noise, from the side that it came from.
import type { Sound } from "wardlight";

const VOICES: Record<Sound["kind"], { readonly hertz: number; readonly seconds: number }> = {
  step: { hertz: 240, seconds: 0.1 },
  door: { hertz: 110, seconds: 0.5 },
  torch: { hertz: 900, seconds: 0.6 },
  fight: { hertz: 2400, seconds: 0.2 },
  noise: { hertz: 500, seconds: 0.3 },
};

let speakers: { readonly context: AudioContext; readonly buffer: AudioBuffer } | undefined;

// A browser lets a page make a sound only once it has been used.
for (const type of ["keydown", "pointerup"]) addEventListener(type, switchOn, { once: true });

function switchOn(): void {
  if (speakers) return;
  const context = new AudioContext();
  const buffer = context.createBuffer(1, context.sampleRate, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  speakers = { context, buffer };
}

export function playSound({ kind, loudness, direction }: Sound): void {
  if (speakers === undefined) return;
  const { context, buffer } = speakers;
  const { hertz, seconds } = VOICES[kind];
  const noise = new AudioBufferSourceNode(context, { buffer });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(loudness, context.currentTime);
  volume.gain.exponentialRampToValueAtTime(0.001, context.currentTime + seconds);
  noise
    .connect(new BiquadFilterNode(context, { type: "bandpass", frequency: hertz }))
    .connect(volume)
    .connect(new StereoPannerNode(context, { pan: direction.x }))
    .connect(context.destination);
  noise.start(0, 0, seconds);
}
