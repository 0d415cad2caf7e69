// Which games the wall shows. A game keeps its place while it is worth watching, and then gives way.

const RESULT_MS = 4000;
const TURN_MS = 20_000;

export class Stage {
  /** @type {{ code: string, since: number, endedAt: number }[]} */
  #shown = [];
  /** When each room that could be shown last left the stage. @type {Map<string, number>} */
  #leftAt = new Map();

  /**
   * @param {Wire.RoomSummary[]} rooms
   * @param {number} places
   * @param {number} now
   */
  choose(rooms, places, now) {
    const byCode = new Map(rooms.filter(({ status }) => status !== "waiting").map((room) => [room.room, room]));
    this.#leftAt = new Map([...this.#leftAt].filter(([code]) => byCode.has(code)));
    const queue = [...byCode.values()]
      .filter(({ room, status }) => status === "playing" && !this.#shown.some(({ code }) => code === room))
      .sort((a, b) => (this.#leftAt.get(a.room) ?? 0) - (this.#leftAt.get(b.room) ?? 0))
      .map(({ room }) => ({ code: room, since: now, endedAt: 0 }));

    this.#shown = this.#shown.slice(0, places).flatMap((place) => {
      const room = byCode.get(place.code);
      if (!room) return queue.splice(0, 1);
      place.endedAt = room.result ? place.endedAt || now : 0;
      const done = place.endedAt ? now - place.endedAt > RESULT_MS : now - place.since > TURN_MS;
      const wanted = queue.length > places - this.#shown.length || (place.endedAt && queue.length > 0);
      if (!done || !wanted) return [place];
      this.#leftAt.set(place.code, now);
      return queue.splice(0, 1);
    });
    this.#shown.push(...queue.slice(0, places - this.#shown.length));
    return this.#shown.flatMap(({ code }) => byCode.get(code) ?? []);
  }
}
