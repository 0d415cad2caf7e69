// The store of colyseus_storing.js. The changes of all rooms are synced to SQLite in shared
// batches, with tttd's settings.

import Database from "better-sqlite3";

const BATCH_SPACING_MS = 1.5;

/**
 * @typedef {{
 *   room: string, record: string, ended?: { id: string, record: string }, stored: () => void
 * }} Change
 */

/**
 * Makes a database, and returns a function that queues a change for the next batch. The change's
 * `stored` is called once that batch is committed.
 * @param {string} path
 * @returns {(change: Change) => void}
 */
export function openStore(path) {
  const db = new Database(path);
  db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 4000;
    CREATE TABLE rooms (code TEXT PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE games (id TEXT PRIMARY KEY, room TEXT NOT NULL, record TEXT NOT NULL)`);
  const saveRoom = db.prepare("INSERT INTO rooms VALUES (?, ?) ON CONFLICT DO UPDATE SET record = excluded.record");
  const saveGame = db.prepare("INSERT INTO games VALUES (?, ?, ?)");
  const commit = db.transaction((/** @type {Change[]} */ batch) => {
    for (const { room, record, ended } of batch) {
      saveRoom.run(room, record);
      if (ended) saveGame.run(ended.id, room, ended.record);
    }
  });

  /** @type {Change[]} */
  let waiting = [];
  let lastBegan = 0;
  function flush() {
    const batch = waiting;
    waiting = [];
    lastBegan = performance.now();
    commit(batch);
    for (const change of batch) change.stored();
  }

  return (change) => {
    waiting.push(change);
    if (waiting.length > 1) return;
    const wait = lastBegan + BATCH_SPACING_MS - performance.now();
    if (wait > 0) setTimeout(flush, wait);
    else setImmediate(flush);
  };
}
