// Playback state: the fractional frame position, and how it advances.
import { clampValue } from "./numbers.js";

export class Timeline {
  position = 0;
  lastIndex = 0;
  speed = 1;
  isPlaying = false;
  targetIndex = null; // the destination of an animated step

  get frameIndex() {
    return Math.floor(this.position);
  }

  get isAnimating() {
    return this.isPlaying || this.targetIndex !== null;
  }

  get prefersReducedMotion() {
    return matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  // `durations_s[i]` is the duration of the transition from frame i to frame i + 1.
  loadDurations({ durations_s: durationsS, initial_frame: initialFrame }, isReset) {
    const wasAtEnd = !this.isPlaying && this.position === this.lastIndex;
    Object.assign(this, { durationsS, lastIndex: durationsS.length, targetIndex: null });
    if (!isReset) {
      const position = this.isPlaying ? this.position : Math.round(this.position);
      this.position = wasAtEnd ? this.lastIndex : Math.min(position, this.lastIndex);
    } else if (initialFrame !== null || this.prefersReducedMotion) {
      this.seekFrame(initialFrame ?? this.lastIndex);
    } else {
      this.position = 0;
      this.startPlayback(0.7);
    }
  }

  startPlayback(delayS = 0) {
    if (this.position === this.lastIndex) this.position = 0;
    Object.assign(this, { isPlaying: this.lastIndex > 0, targetIndex: null, delayS });
  }

  pausePlayback() {
    this.seekFrame(Math.round(this.position));
  }

  togglePlayback() {
    if (this.isPlaying) this.pausePlayback();
    else this.startPlayback();
  }

  seekFrame(index) {
    this.position = clampValue(index, 0, this.lastIndex);
    Object.assign(this, { isPlaying: false, targetIndex: null });
  }

  stepFrames(count) {
    const { position } = this;
    this.seekFrame((this.targetIndex ?? Math.round(position)) + count);
    if (!this.prefersReducedMotion) Object.assign(this, { targetIndex: this.position, position });
  }

  advancePosition(elapsedS) {
    if (this.targetIndex !== null) {
      const remaining = this.targetIndex - this.position;
      const increment = (elapsedS / 0.25) * Math.max(Math.abs(remaining), 1);
      if (Math.abs(remaining) <= increment) this.seekFrame(this.targetIndex);
      else this.position += Math.sign(remaining) * increment;
    } else if (this.isPlaying) {
      this.delayS -= elapsedS;
      if (this.delayS <= 0 && this.position < this.lastIndex) {
        this.position += (elapsedS * this.speed) / this.durationsS[this.frameIndex];
      }
      if (this.position >= this.lastIndex) this.seekFrame(this.lastIndex);
    }
  }
}
