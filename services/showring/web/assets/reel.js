// Unpacks what reel.py packed. Positions share their unchanged parts, so all of them fit in memory.
"use strict";
function patched(old, change) {
  if (Array.isArray(change)) return change[0];
  if (Array.isArray(old)) return old.map((value, at) => (at in change ? patched(value, change[at]) : value));
  const entries = new Map(Object.entries(old));
  for (const [key, part] of Object.entries(change)) {
    if (part === 0) entries.delete(key);
    else entries.set(key, patched(entries.get(key), part));
  }
  return Object.fromEntries(entries);
}

async function openReel(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reel = await new Response(stream).json();
  let whole = null;
  for (const frame of reel.frames) frame.whole = whole = patched(whole, frame.change);
  reel.view = (step, seat) => {
    const frame = reel.frames[step];
    return seat === null || !frame.masks ? frame.whole : patched(frame.whole, frame.masks[seat]);
  };
  return reel;
}
