// Runs the Cortex-M0 image on rp2040js's model of the M0+, and writes its log to standard output.
//
//     node rp2040.mjs [-b BOUNDS -t TRACE] IMAGE
//
// BOUNDS and TRACE are as in gba/harness.c. The trace counts the cycles from each read of the timer to the next.

import { openSync, readFileSync, writeSync } from "node:fs";
import { parseArgs } from "node:util";
import { RP2040 } from "rp2040js";

const ROM_BYTES = 2 * 1024 * 1024;
const SYSTICK_VALUE = 0xe000e018;

/** board.rs takes this many ticks to be one count. Under QEMU that is an instruction, and here a cycle. */
const TICKS_PER_CYCLE = 4.096;

const WRITE_BYTE = 0x03;
const EXIT = 0x18;
const APPLICATION_EXIT = 0x20026;

const WORDS_PER_VISIT = 3;

const { values: files, positionals } = parseArgs({
  options: { bounds: { type: "string", short: "b" }, trace: { type: "string", short: "t" } },
  allowPositionals: true,
});

const image = readFileSync(positionals[0] ?? "");
const rom = new Uint32Array(ROM_BYTES / 4);
new Uint8Array(rom.buffer).set(image);

// The image is linked at 0, so it stands in for the boot ROM. The model has no flash waits either way.
const mcu = Object.assign(new RP2040(), { bootrom: rom });
const core = mcu.core;

let isTiming = false;
const readBus = mcu.readUint32.bind(mcu);
/** @param {number} address */
mcu.readUint32 = (address) => {
  if (address >>> 0 !== SYSTICK_VALUE) {
    return readBus(address);
  }
  isTiming = !isTiming;
  return -Math.floor(core.cycles * TICKS_PER_CYCLE) & 0xffffff;
};

mcu.onBreak = () => {
  const [call = 0, argument = 0] = core.registers;
  if (call === WRITE_BYTE) {
    writeSync(1, Uint8Array.of(mcu.readUint8(argument)));
  } else {
    process.exit(call === EXIT && argument === APPLICATION_EXIT ? 0 : 1);
  }
};

/**
 * Runs until the program exits, and writes a visit each time that it leaves a function.
 * @param {Uint32Array} bounds
 * @param {number} file
 */
function runTraced(bounds, file) {
  // For each halfword of the image, the number of the stretch between two bounds that it lies in.
  const stretches = new Uint32Array(ROM_BYTES / 2);
  for (const [index, bound] of bounds.entries()) {
    stretches.fill(index + 1, bound >>> 1, (bounds[index + 1] ?? ROM_BYTES) >>> 1);
  }
  const visits = new Uint32Array(WORDS_PER_VISIT << 16);
  let length = 0;
  const flush = () => {
    writeSync(file, visits.subarray(0, length));
    length = 0;
  };
  process.on("exit", flush);

  for (;;) {
    const address = core.PC;
    let cycles = 0;
    let lowestStack = core.SP;
    while (stretches[core.PC >>> 1] === stretches[address >>> 1]) {
      const before = core.cycles;
      core.executeInstruction();
      cycles += isTiming ? core.cycles - before : 0;
      lowestStack = Math.min(lowestStack, core.SP);
    }
    visits.set([address, cycles, lowestStack], length);
    length += WORDS_PER_VISIT;
    if (length === visits.length) {
      flush();
    }
  }
}

core.SP = image.readUInt32LE(0);
core.PC = image.readUInt32LE(4) & ~1;
if (files.bounds && files.trace) {
  runTraced(new Uint32Array(new Uint8Array(readFileSync(files.bounds)).buffer), openSync(files.trace, "w"));
}
for (;;) {
  core.executeInstruction();
}
