// The page's clock, which can be put forward (see ahead.js). Our own `now` keeps the real time.

let skew = 0; // how far the page's clock is ahead, in milliseconds
const pageNow = () => now() + skew;
const nativeDateNow = Date.now;

function putClockForwardTo(time) {
  skew += Math.max(0, Math.ceil(time - pageNow()));
}

const skewed = { apply: (original, target) => original.call(target) + skew };
wrap(Performance.prototype, "now", skewed);
wrap(Date, "now", skewed);
Date.prototype.constructor = wrap(window, "Date", {
  construct: (original, values, target) =>
    Reflect.construct(original, values.length ? values : [nativeDateNow() + skew], target),
});
