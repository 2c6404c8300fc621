/** Runs `task` for one value at a time. Of those that arrive meanwhile, only the last is kept. */
export function latestOnly<T>(task: (value: T) => Promise<void>): (value: T) => void {
  const queue: T[] = [];
  let isBusy = false;
  const drain = async (): Promise<void> => {
    isBusy = true;
    try {
      for (let value = queue.pop(); value !== undefined; value = queue.pop()) await task(value);
    } finally {
      isBusy = false;
    }
  };
  return (value) => {
    queue[0] = value;
    if (!isBusy) void drain();
  };
}
