// Messages to Python. Only one is in flight at a time: otherwise each message would interrupt the
// previous rerun, and no payload would arrive until a drag ends.

const ACK_TIMEOUT_MS = 5000; // an acknowledgment can be lost when the connection drops
const RECONNECT_POLL_MS = 100; // messages wait until a session can receive them

export class MessageQueue {
  sendMessage = null; // stays null in a replay
  pendingMessages = [];
  ackTimer = null;

  get isIdle() {
    return this.ackTimer === null;
  }

  enqueueMessage(name, value) {
    if (!this.sendMessage) return;
    this.pendingMessages.push({ name, value });
    if (this.isIdle) this.sendNextMessage();
  }

  // For a message that supersedes the pending messages with the same `name`.
  replaceMessage(name, value) {
    this.pendingMessages = this.pendingMessages.filter((message) => message.name !== name);
    this.enqueueMessage(name, value);
  }

  sendNextMessage() {
    clearTimeout(this.ackTimer);
    if (this.pendingMessages.length && document.body.classList.contains("itss-reconnecting")) {
      this.ackTimer = setTimeout(() => this.sendNextMessage(), RECONNECT_POLL_MS);
      return;
    }
    const message = this.pendingMessages.shift();
    this.ackTimer = message ? setTimeout(() => this.sendNextMessage(), ACK_TIMEOUT_MS) : null;
    if (message) this.sendMessage(message);
  }
}
