// Which requests the page sends without a look at the answer. Those report on the reader, and bring no content.

const requests = []; // {url, sentAt, isRead, response}
const MAX_REQUESTS = 2000;

const absolute = (url) => URL.parse(url, document.baseURI)?.href.split("#")[0] ?? "";

function noteRequest(url, isRead) {
  const request = { url: absolute(url), sentAt: now(), isRead };
  requestsSent += 1;
  if (requests.length < MAX_REQUESTS) requests.push(request);
  return request;
}

// `await` calls `then` only on a promise whose constructor is not Promise.
function noticeReading(promise, request) {
  function then(onAnswer, onFailure) {
    const next = Promise.prototype.then.call(promise, onAnswer, onFailure);
    if (onAnswer) request.isRead = true;
    return request.isRead ? next : noticeReading(next, request);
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

wrap(Navigator.prototype, "sendBeacon", {
  apply(original, target, values) {
    requestsSent += 1;
    return Reflect.apply(original, target, values);
  },
});

const heard = new WeakSet(); // the XMLHttpRequests that have a listener for their answer

wrap(XMLHttpRequest.prototype, "open", {
  apply(original, xhr, values) {
    const [, url, isAsync = true] = values;
    const request = noteRequest(url, true);
    queueMicrotask(() => {
      request.isRead = !isAsync || heard.has(xhr) || Boolean(xhr.onload || xhr.onloadend || xhr.onreadystatechange);
    });
    return Reflect.apply(original, xhr, values);
  },
});

XMLHttpRequest.prototype.addEventListener = function (type, ...rest) {
  if (/^(load|loadend|readystatechange)$/.test(type)) heard.add(this);
  return EventTarget.prototype.addEventListener.call(this, type, ...rest);
};

function unreadRequests() {
  // The browser keeps a request open for as long as the page leaves its body unread.
  const isLeft = ({ response }) => response?.ok && !response.bodyUsed;
  const read = new Set(requests.filter((each) => each.isRead && !isLeft(each)).map((each) => each.url));
  return [...new Set(requests.map((each) => each.url))].filter((url) => !read.has(url));
}

// A server in trouble may send an error page, with the status 200, where the page expects JSON.
const garbled = new Set();
const garbledAnswers = () => [...garbled];

wrap(Response.prototype, "json", {
  apply(original, response) {
    return original.call(response).catch((error) => {
      if (response.status === 200 && error instanceof SyntaxError) garbled.add(response.url);
      throw error;
    });
  },
});
