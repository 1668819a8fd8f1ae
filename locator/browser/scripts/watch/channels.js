// Where the page may hear of more stories, at a time that it does not choose: workers, sockets, streams and polls.

const POLLING_AFTER = 3; // requests to one endpoint
const POLLING_LEEWAY_MS = 500;

const channels = new Set(); // {url, openedBy, hasSpoken}
const failedChannels = new Set(); // the addresses of those that ended without a word
const channelOf = new WeakMap(); // by the worker, socket or stream

for (const kind of ["Worker", "SharedWorker", "WebSocket", "EventSource"]) {
  wrap(window, kind, {
    construct(original, values, target) {
      const source = Reflect.construct(original, values, target);
      const channel = { url: absolute(values[0]), openedBy: callingScript(), hasSpoken: false };
      channels.add(channel);
      (source.port ?? source).addEventListener("message", () => (channel.hasSpoken = true));
      for (const end of ["close", "error"]) source.addEventListener(end, () => channels.delete(channel));
      source.addEventListener("error", () => channel.hasSpoken || failedChannels.add(channel.url.replace(/^ws/, "http")));
      channelOf.set(source, channel);
      return source;
    },
  });
}

// A service worker would answer requests out of our sight, and often reloads the page.
if (navigator.serviceWorker) navigator.serviceWorker.register = () => new Promise(() => {});

const ending = {
  apply(original, source, values) {
    channels.delete(channelOf.get(source));
    return Reflect.apply(original, source, values);
  },
};
wrap(Worker.prototype, "terminate", ending);
wrap(EventSource.prototype, "close", ending);

// The endpoints that the page has asked again and again, and that it is due to ask once more.
function polls() {
  const byEndpoint = Map.groupBy(
    requests.filter((request) => request.isRead),
    (request) => request.url.split("?")[0],
  );
  const goesOn = (asked) => {
    const pauses = asked.slice(1).map((request, index) => request.sentAt - asked[index].sentAt);
    return asked.length >= POLLING_AFTER && now() - asked.at(-1).sentAt < Math.max(...pauses) + POLLING_LEEWAY_MS;
  };
  return [...byEndpoint].filter(([, asked]) => goesOn(asked)).map(([url, [first]]) => ({ url, openedBy: first.askedBy, hasSpoken: true }));
}

// See `pending` in state.js.
const pendingChannels = () =>
  [...channels, ...polls()].map(({ url, openedBy, hasSpoken }) => ({ ...sender(openedBy), url: url.replace(/^ws/, "http"), isSilent: !hasSpoken }));
