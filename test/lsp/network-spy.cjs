// Loaded into each of the server's processes. It notes the process, and every use of Node's networking.
const { appendFileSync } = require("node:fs");

const note = (line) => appendFileSync(process.env.NETWORK_LOG, `${line}\n`);
note("process");

const ways = [
  [require("node:net").Socket.prototype, "connect"],
  [require("node:net").Server.prototype, "listen"],
  [require("node:dgram").Socket.prototype, "bind"],
  [require("node:dns"), "lookup"],
  [require("node:dns").promises, "lookup"],
];
for (const [owner, name] of ways) {
  owner[name] = () => {
    note(name);
    throw new Error("no network");
  };
}
