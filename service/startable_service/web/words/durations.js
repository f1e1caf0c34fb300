const UNITS = { day: 86_400, hour: 3600, minute: 60 };

/**
 * A time in the largest unit that measures it exactly.
 * @param {number} seconds @returns {[count: number, unit: string]}
 */
export function inLargestUnit(seconds) {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => seconds % size === 0) ?? [
    "second",
    1,
  ];
  return [seconds / size, unit];
}
