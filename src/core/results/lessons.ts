/** What real plans have shown of one resource type. These are names of attributes, such as `disk.size`, and never values. */
export interface Lesson {
  /** A change to one forced a replacement. */
  replaces: string[]
  /** A change to one was made in place. */
  updates: string[]
  /** Unknown in a new object. */
  unknownWhenNew: string[]
  /** Unknown in an update, though the source does not set them. */
  unknownWhenUpdated: string[]
}

/** By provider, version and type, such as `hashicorp/aws 6.46.0 aws_vpc`. */
export type Lessons = Record<string, Lesson>

export function mergedLessons(...all: Lessons[]): Lessons {
  const merged: Lessons = {}
  for (const [key, lesson] of all.flatMap((lessons) => Object.entries(lessons))) {
    const joined = (kind: keyof Lesson): string[] => [...new Set([...(merged[key]?.[kind] ?? []), ...lesson[kind]])].sort()
    merged[key] = {
      replaces: joined('replaces'),
      updates: joined('updates'),
      unknownWhenNew: joined('unknownWhenNew'),
      unknownWhenUpdated: joined('unknownWhenUpdated'),
    }
  }
  return merged
}
