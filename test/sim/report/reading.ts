const decoded = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
export const wordsOf = (page) => decoded(/<main>(.*)<\/main>/s.exec(page)[1].replace(/<[^>]*>/g, ""));
export const headingsOf = (page) =>
  [...page.matchAll(/<h2>(.*?)<\/h2>/g)].map(([, title]) => title.replaceAll("<wbr>", ""));
export const chartsOf = (page, type) =>
  [...page.matchAll(/<div data-chart="([^"]*)"/g)]
    .map(([, json]) => JSON.parse(decoded(json)))
    .filter((chart) => chart.type === type);
