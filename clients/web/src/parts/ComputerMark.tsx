/** In a frame, which no name can draw. */
export function ComputerMark({ level }: { level: string }) {
  return <span class="computer-mark">{level} computer</span>;
}
