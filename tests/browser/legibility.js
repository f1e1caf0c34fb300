// Measures the page as it is drawn. Each list names the elements that fall short.
() => {
  const LEAST = { contrast: 4.5, text: 12, target: 44 };
  const COLOURS = /(?:rgba?|color|(?:ok)?lab|(?:ok)?lch)\([^)]*\)/g;
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

  /** The red, green and blue that result from painting one colour over another. */
  function paint(colour, below, opacity = 1) {
    for (const [style, alpha] of [[`rgb(${below})`, 1], [colour, opacity]]) {
      Object.assign(pen, { fillStyle: style, globalAlpha: alpha });
      pen.fillRect(0, 0, 1, 1);
    }
    return pen.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
  }

  function luminance(rgb) {
    const linear = (it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = rgb.split(",").map((it) => linear(it / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  const known = new Map();

  /** Every colour that may lie behind an element's text. A gradient gives several. */
  function backdrops(element) {
    // What lies over a picture must be readable whatever the picture is.
    if (!element || element.matches(".tile")) return ["0,0,0", "255,255,255"];
    if (!known.has(element)) {
      const { backgroundColor, backgroundImage } = getComputedStyle(element);
      const stops = backgroundImage.match(COLOURS) ?? ["transparent"];
      const filled = backdrops(element.parentElement).map((it) => paint(backgroundColor, it));
      known.set(element, [...new Set(filled.flatMap((it) => stops.map((stop) => paint(stop, it))))]);
    }
    return known.get(element);
  }

  const opacity = (it) => (it ? getComputedStyle(it).opacity * opacity(it.parentElement) : 1);

  function contrast(element) {
    const ratios = backdrops(element).map((backdrop) => {
      const ink = paint(getComputedStyle(element).color, backdrop, opacity(element));
      const ratio = (luminance(ink) + 0.05) / (luminance(backdrop) + 0.05);
      return Math.max(ratio, 1 / ratio);
    });
    return Math.min(...ratios);
  }

  const fontSize = (element) => Number.parseFloat(getComputedStyle(element).fontSize);

  function targetSize(control) {
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    return Math.min(width, height) + 0.01;
  }

  const hasText = (element) =>
    element.matches("select, textarea, input:not([type=radio], [type=checkbox], [type=range])") ||
    [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  const below = (least, measure, elements) =>
    elements
      .filter((it) => measure(it) < least)
      .map((it) => {
        const name = [it.localName, ...it.classList].join(".");
        return `${name} “${it.textContent.slice(0, 20)}”: ${measure(it).toFixed(1)}`;
      });

  for (const animation of document.getAnimations()) animation.finish();
  const shown = [...document.body.querySelectorAll(":not(.spoken)")].filter((it) =>
    it.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
  );
  const texts = shown.filter(hasText);
  const active = texts.filter((it) => !it.closest(".button:is(:disabled, [aria-disabled=true])"));
  const controls = shown.filter((it) => it.matches("a, button, input, select, summary, textarea"));
  const { scrollWidth, clientWidth } = document.documentElement;
  return {
    measured: texts.length,
    faint: below(LEAST.contrast, contrast, active),
    small_text: below(LEAST.text, fontSize, texts),
    small_targets: below(LEAST.target, targetSize, controls),
    too_wide: scrollWidth > clientWidth ? [`the page is ${scrollWidth} px wide`] : [],
  };
}
