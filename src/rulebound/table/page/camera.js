// @ts-check
/** Which part of a drawing is in its frame. A point of the drawing is at `point * scale + shift`. */

const MARGIN = 10;
const TOOLS_HEIGHT = 44;
const KEPT_IN_FRAME = 80;
const LEGIBLE = 0.6; // a board that fits only at a smaller scale is zoomed to where the action is
const CLOSE_UP = 0.9;

export class Camera {
  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.frame = frame;
    /** @type {SVGSVGElement | null} */
    this.svg = null;
    this.scale = 1;
    this.shift = { x: 0, y: 0 };
  }

  /** Look at a new drawing in the same way. @param {SVGSVGElement} svg */
  show(svg) {
    this.svg = svg;
    this.place();
  }

  fit() {
    const { x, y, width, height } = this.box;
    this.scale = this.fittingScale;
    this.shift = {
      x: this.frame.clientWidth / 2 - (x + width / 2) * this.scale,
      y: (this.frame.clientHeight - TOOLS_HEIGHT) / 2 - (y + height / 2) * this.scale,
    };
    this.place();
  }

  /** Bring a part of the drawing into the frame, if it is outside or too small to play on. @param {number[]} part */
  follow([x, y, width, height]) {
    const across = this.frame.clientWidth;
    const down = this.frame.clientHeight - TOOLS_HEIGHT;
    const fitting = this.fittingScale;
    const room = Math.min(across / width, down / height);
    const roomy = room < fitting * 1.25 ? fitting : room;
    const wanted = fitting < LEGIBLE ? Math.max(this.scale, CLOSE_UP) : this.scale;
    const scale = Math.min(wanted, roomy);
    const left = x * scale + this.shift.x;
    const top = y * scale + this.shift.y;
    const isInFrame = left >= 0 && top >= 0 && left + width * scale <= across && top + height * scale <= down;
    if (scale === this.scale && isInFrame) return;
    if (scale === fitting) return this.fit();
    /** As near the middle as it goes without leaving the frame half empty. @param {number} middle @param {number} start @param {number} size @param {number} frame */
    const centred = (middle, start, size, frame) =>
      size * scale <= frame
        ? frame / 2 - (start + size / 2) * scale
        : clamp(frame / 2 - middle * scale, frame - (start + size) * scale, -start * scale);
    this.scale = scale;
    this.shift = {
      x: centred(x + width / 2, this.box.x, this.box.width, across),
      y: centred(y + height / 2, this.box.y, this.box.height, down),
    };
    this.place();
  }

  /** After its height has changed: leave no empty space at one end while the board overhangs the other. */
  tidy() {
    const top = this.box.y * this.scale + this.shift.y;
    const spare = this.frame.clientHeight - TOOLS_HEIGHT - this.box.height * this.scale;
    this.pan(0, clamp(top, Math.min(spare, 0), Math.max(spare, 0)) - top);
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const { x, y, width, height } = this.box;
    /** @param {number} shift @param {number} start @param {number} size @param {number} frame */
    const inFrame = (shift, start, size, frame) =>
      clamp(shift, KEPT_IN_FRAME - (start + size) * this.scale, frame - KEPT_IN_FRAME - start * this.scale);
    this.shift = {
      x: inFrame(this.shift.x + dx, x, width, this.frame.clientWidth),
      y: inFrame(this.shift.y + dy, y, height, this.frame.clientHeight),
    };
    this.place();
  }

  /** Zoom about a point of the window, or else the frame's middle. @param {number} factor @param {{x: number, y: number}} [about] */
  zoom(factor, about) {
    const frame = this.frame.getBoundingClientRect();
    const x = about ? about.x - frame.left : frame.width / 2;
    const y = about ? about.y - frame.top : frame.height / 2;
    const fitting = this.fittingScale;
    const scale = clamp(this.scale * factor, fitting / 2, Math.max(fitting * 12, 4));
    const change = scale / this.scale;
    this.scale = scale;
    this.shift = { x: x - (x - this.shift.x) * change, y: y - (y - this.shift.y) * change };
    this.pan(0, 0);
  }

  /** Pan just far enough to bring this into the frame. @param {Element} element */
  reveal(element) {
    const frame = this.frame.getBoundingClientRect();
    const thing = element.getBoundingClientRect();
    this.pan(
      clamp(0, frame.left + MARGIN - thing.left, frame.right - MARGIN - thing.right),
      clamp(0, frame.top + MARGIN - thing.top, frame.bottom - TOOLS_HEIGHT - thing.bottom),
    );
  }

  get box() {
    return this.svg?.viewBox.baseVal ?? new DOMRect(0, 0, 1, 1);
  }

  get fittingScale() {
    const across = (this.frame.clientWidth - 2 * MARGIN) / this.box.width;
    const down = (this.frame.clientHeight - 2 * MARGIN - TOOLS_HEIGHT) / this.box.height;
    return Math.max(Math.min(across, down), 0.001);
  }

  place() {
    if (!this.svg) return;
    const { x, y, width, height } = this.box;
    Object.assign(this.svg.style, {
      width: `${width * this.scale}px`,
      height: `${height * this.scale}px`,
      translate: `${x * this.scale + this.shift.x}px ${y * this.scale + this.shift.y}px`,
    });
  }
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
