// Which script sends each request, and whether it looks at the answer. If not, the request reports on the reader,
// and brings no content.

const requests = []; // {url, sentAt, askedBy, isRead, inserts, response}
const MAX_REQUESTS = 2000;
const INSERTS = /innerHTML|outerHTML|insertAdjacent|insertBefore|\.(append|prepend|replace(Child|With))/; // in a function's code

const absolute = (url) => URL.parse(url, document.baseURI)?.href.split("#")[0] ?? "";

// The outermost script on the stack. The inner ones are libraries, which anybody may call.
function callingScript() {
  const addresses = [...String(new Error().stack).matchAll(/(https?:\S+?):\d+:\d+/g)];
  return addresses.at(-1)?.[1] ?? "";
}

// Other firms' scripts load apart from the page. The site's own run in its order, on whatever host they are.
const sender = (script) => ({ script, isInOrder: [...document.scripts].some((each) => each.src && each.src === script && !each.async) });

function noteRequest(url, isRead) {
  const request = { url: absolute(url), sentAt: now(), askedBy: callingScript(), isRead };
  if (requests.length < MAX_REQUESTS) requests.push(request);
  return request;
}

// `await` calls `then` only on a promise whose constructor is not Promise.
function noticeReading(promise, request) {
  function then(onAnswer, onFailure) {
    const next = Promise.prototype.then.call(promise, onAnswer, onFailure);
    request.isRead ||= Boolean(onAnswer);
    request.inserts ||= INSERTS.test(onAnswer);
    return request.inserts ? next : noticeReading(next, request);
  }
  const plain = { writable: true, configurable: true };
  return Object.defineProperties(promise, { constructor: { ...plain, value: Object }, then: { ...plain, value: then } });
}

wrap(window, "fetch", {
  apply(original, target, values) {
    const [resource, options] = values;
    const request = noteRequest(resource?.url ?? resource, false);
    const answer = Reflect.apply(original, target, values);
    answer.then((response) => (request.response = response), Object);
    return options?.keepalive || options?.mode === "no-cors" ? answer : noticeReading(answer, request);
  },
});

const heard = new WeakSet(); // the XMLHttpRequests that have a listener for their answer

wrap(XMLHttpRequest.prototype, "open", {
  apply(original, xhr, values) {
    const [, url, isAsync = true] = values;
    const request = noteRequest(url, true);
    queueMicrotask(() => {
      request.inserts = INSERTS.test(xhr.onload ?? xhr.onreadystatechange);
      request.isRead = !isAsync || heard.has(xhr) || Boolean(xhr.onload || xhr.onloadend || xhr.onreadystatechange);
    });
    return Reflect.apply(original, xhr, values);
  },
});

XMLHttpRequest.prototype.addEventListener = function (type, ...rest) {
  if (/^(load|loadend|readystatechange)$/.test(type)) heard.add(this);
  return EventTarget.prototype.addEventListener.call(this, type, ...rest);
};

// For each of these addresses: the script that it is or that asked for it, and whether the page reads the answer.
function describeRequests(urls) {
  // The browser keeps a request open for as long as the page leaves its body unread.
  const isLeft = ({ response }) => response?.ok && !response.bodyUsed;
  const sentTo = Map.groupBy(requests, (request) => request.url);
  const describe = (url) => {
    const sent = sentTo.get(url);
    const isRead = !sent || sent.some((each) => each.isRead && !isLeft(each));
    return { ...sender(sent?.[0].askedBy ?? url), isRead, inserts: Boolean(sent?.[0].inserts) };
  };
  return Object.fromEntries(urls.map((url) => [url, describe(url)]));
}
