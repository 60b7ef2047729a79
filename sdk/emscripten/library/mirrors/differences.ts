/** Finds where two arrays of bytes differ. */

const wordsOf = ({ buffer, byteOffset, length }: Uint8Array): DataView => new DataView(buffer, byteOffset, length);

/** Returns the start of the first word from `at` on that is the same in both or not, as asked, or else `end`. */
function findWord(first: DataView, second: DataView, at: number, end: number, isSame: boolean): number {
  while (at < end && (first.getInt32(at, true) === second.getInt32(at, true)) !== isSame) at += 4;
  return at;
}

/**
 * Gives each range, as its start and end, that begins and ends with a byte that differs. Ranges that lie at most `gap`
 * bytes apart are joined, and so are those that have no whole word of four equal bytes between them.
 */
export function* differences(first: Uint8Array, second: Uint8Array, gap: number): Generator<[number, number]> {
  const [firstWords, secondWords] = [wordsOf(first), wordsOf(second)];
  const { length } = first;
  const wordsEnd = length - (length % 4);
  let start = findWord(firstWords, secondWords, 0, wordsEnd, false);
  while (start < length) {
    let [end, next] = [start, start];
    while (next < length && next - end <= gap) {
      end = findWord(firstWords, secondWords, next, wordsEnd, true);
      if (end === wordsEnd) end = length;
      next = findWord(firstWords, secondWords, end, wordsEnd, false);
    }
    while (start < end && first[start] === second[start]) start++;
    while (end > start && first[end - 1] === second[end - 1]) end--;
    if (end > start) yield [start, end];
    start = next;
  }
}
