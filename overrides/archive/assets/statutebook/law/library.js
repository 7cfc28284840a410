// A game's law, as pages/game/law_data.py writes it: an index, and volumes of wordings that are fetched when needed.
import { downloadPacked } from "../loading.js";
import { Law } from "./law.js";

export class Library {
  #files = new Map();

  /** `index` is the address of the game's index, which is the only file whose name outlives a build. */
  constructor(index) {
    this.index = index;
  }

  forget = () => this.#files.clear();

  law() {
    return this.#once(this.index, async () => {
      const index = await downloadPacked(this.index, { cache: "no-cache" });
      return new Law(index, new URL("..", this.index));
    });
  }

  /**
   * The wording of an entry that was its rule's last at some time in `turn`, or null if it has none.
   * Two wordings have the same `sense` when the build holds them to be the same wording.
   */
  async wording(entry, turn = entry?.turn) {
    if (!entry?.wording) return null;
    const { file } = entry.rule.volumes.findLast(({ since }) => since <= turn);
    const volume = await this.#once(file, () => downloadPacked(new URL(file, this.index)));
    const { passages, sense } = volume.wordings[entry.wording];
    return { sense, html: passages.map((place) => volume.passages[place]).join("") };
  }

  #once(name, make) {
    if (!this.#files.has(name)) this.#files.set(name, make());
    return this.#files.get(name);
  }
}
