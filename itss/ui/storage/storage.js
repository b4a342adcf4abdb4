// Keeps the session's snapshot and blobs in sessionStorage, which belongs to one tab and ends with it.
// component.py describes the protocol.

const TOKEN_KEY = "itss:token";
const SNAPSHOT_KEY = "itss:snapshot";
const BLOB_PREFIX = "itss:blob:";
const CONNECTION_ATTRIBUTE = "data-test-connection-state";
const SCRIPT_ATTRIBUTE = "data-test-script-state";

// A browser that blocks site data throws on access. Then every blob counts as unsaved.
function getStorage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

class TabStorage {
  storage = getStorage();
  app = document.querySelector(`[${CONNECTION_ATTRIBUTE}]`);
  component = null;
  token = this.storage?.getItem(TOKEN_KEY);
  offerId = null; // of the offer that awaits its acknowledgment
  isOfferSet = false; // whether an acknowledged offer is still sent with every rerun
  rejectedIds = new Set(); // blobs that exceeded the quota
  hasUnsavedData = false;

  constructor() {
    addEventListener("beforeunload", (event) => {
      if (!this.hasUnsavedData) return;
      event.preventDefault();
      event.returnValue = true; // Safari and older browsers ignore preventDefault
    });
    // Streamlit runs no script after a reconnection, so the page would refer to a lost session.
    this.observeAttribute(CONNECTION_ATTRIBUTE, () => {
      document.body.classList.add("itss-reconnecting");
      if (this.isConnected) this.sendOffer();
    });
    this.observeAttribute(SCRIPT_ATTRIBUTE, () => this.finishOffer());
  }

  get isConnected() {
    return this.app.getAttribute(CONNECTION_ATTRIBUTE) === "CONNECTED";
  }

  observeAttribute(name, callback) {
    new MutationObserver(callback).observe(this.app, { attributeFilter: [name] });
  }

  // An earlier rerun would send the widgets' values from before the restoration, as changes.
  finishOffer() {
    const isIdle = this.app.getAttribute(SCRIPT_ATTRIBUTE) === "notRunning";
    if (!this.isConnected || !isIdle || this.offerId) return;
    if (this.isOfferSet) {
      this.isOfferSet = false;
      this.component.setStateValue("offer", null);
    } else if (!this.component?.data.has_offer) {
      // Only now, because that rerun has replaced the download buttons once more.
      document.body.classList.remove("itss-reconnecting");
    }
  }

  listBlobIds() {
    const keys = Object.keys(this.storage ?? {}).filter((key) => key.startsWith(BLOB_PREFIX));
    return keys.map((key) => key.slice(BLOB_PREFIX.length));
  }

  readSnapshot() {
    return this.storage?.getItem(SNAPSHOT_KEY) ?? "{}";
  }

  writeItem(key, text) {
    try {
      this.storage.setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }

  // A state value, unlike a trigger, survives an interrupted script run.
  sendOffer() {
    const blobs = this.listBlobIds().map((id) => [id, this.storage.getItem(BLOB_PREFIX + id)]);
    this.offerId = String(Math.random());
    this.component.setStateValue("offer", {
      id: this.offerId,
      token: this.token ?? null,
      snapshot: this.readSnapshot(),
      blobs: Object.fromEntries(blobs),
    });
  }

  loadData(component) {
    const { data } = component;
    this.component = component;
    if (this.offerId) {
      if (data.offer_id !== this.offerId) return;
      this.offerId = null;
      this.isOfferSet = true;
    } else if (data.token !== this.token && (data.needs_offer || this.readSnapshot() !== "{}")) {
      this.sendOffer();
      return;
    }
    this.saveData(data);
    this.finishOffer();
  }

  saveData({ token, snapshot, blobs, oversize_id: oversizeId }) {
    const storedIds = this.listBlobIds();
    for (const id of storedIds.filter((id) => !(id in blobs))) {
      this.storage.removeItem(BLOB_PREFIX + id);
      this.rejectedIds.clear();
    }
    this.token = token;
    this.writeItem(TOKEN_KEY, token);
    const isSnapshotSaved = this.writeItem(SNAPSHOT_KEY, snapshot);
    const unsavedIds = Object.keys(blobs).filter((id) => {
      if (storedIds.includes(id)) return false;
      if (!blobs[id]) return true;
      if (this.writeItem(BLOB_PREFIX + id, blobs[id])) return false;
      this.rejectedIds.add(id);
      return true;
    });
    this.hasUnsavedData = unsavedIds.length > 0 || (!isSnapshotSaved && storedIds.length > 0);
    if (unsavedIds.some((id) => id !== oversizeId && !this.rejectedIds.has(id))) {
      this.component.setTriggerValue("resend", true);
    }
  }
}

// Streamlit calls this on every change of data, and mounts it anew on every page.
export default function mountStorage(component) {
  window.itssStorage ??= new TabStorage();
  window.itssStorage.loadData(component);
}
