// @ts-check
/** The line on which the table says that there is news. It is picked up again whenever it drops. */

const GONE = 4404;
const LONGEST_WAIT = 4000;

/**
 * @param {string} path of the game
 * @param {{pause: () => string, onnews: (news: string, isFirst: boolean) => void, onlost: (why: string) => void}} handlers
 */
export function listen(path, { pause, onnews, onlost }) {
  /** @type {WebSocket} */
  let socket;
  let failures = 0;
  let timer = 0;

  function connect() {
    clearTimeout(timer);
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api${path}/live?pause=${pause()}`);
    let heard = 0;
    socket.onopen = sendPause;
    socket.onmessage = ({ data }) => {
      failures = 0;
      onnews(data, heard++ === 0);
    };
    socket.onclose = ({ code, reason }) => {
      if (code === GONE) return onlost("This link no longer works. The game was removed, or the link replaced.");
      if (failures > 0) onlost(code > 4000 ? reason : "The connection is lost, but no move is. Trying again…");
      timer = setTimeout(connect, Math.min(200 * 2 ** failures++, LONGEST_WAIT));
    };
  }

  function sendPause() {
    if (socket.readyState === WebSocket.OPEN) socket.send(pause());
  }

  // A phone that wakes may think a dead line is still open.
  function renew() {
    if (document.hidden) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    connect();
  }

  connect();
  addEventListener("online", renew);
  document.addEventListener("visibilitychange", renew);
  return { sendPause };
}
