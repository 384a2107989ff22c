// How a test drives a stand-in: it writes orders as JSON lines, and reads answers and events as JSON lines.
import { createInterface } from "node:readline";

export const print = (line) => console.log(JSON.stringify(line));

export async function serve(orders) {
  for await (const line of createInterface({ input: process.stdin })) {
    const { order, ...fields } = JSON.parse(line);
    print({ answer: orders[order](fields) ?? null });
  }
  process.exit();
}
