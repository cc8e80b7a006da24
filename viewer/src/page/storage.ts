// Values that last as long as the browser's tab. If the browser forbids storage, they last until
// the page is reloaded.
type Key = "token" | "name" | "seat" | "resume_key";

const inMemory = new Map<Key, string>();

/** Returns "" if nothing is stored. */
export function load(key: Key): string {
  try {
    return inMemory.get(key) ?? sessionStorage.getItem(`broadside.${key}`) ?? "";
  } catch {
    return "";
  }
}

export function store(key: Key, value: string): void {
  inMemory.set(key, value);
  try {
    sessionStorage.setItem(`broadside.${key}`, value);
  } catch {
    // The copy in memory is used.
  }
}
