// What unicode.cpp asks of the browser, as an Emscripten library.
/* global HEAPU8, LibraryManager, mergeInto, TextDecoder, TextEncoder */
mergeInto(LibraryManager.library, {
  browser_is_letter_or_digit: function (character) {
    return /[\p{L}\p{M}\p{Nd}]/u.test(String.fromCodePoint(character));
  },
  browser_is_space: function (character) {
    return /\p{Zs}/u.test(String.fromCodePoint(character));
  },
  browser_is_dash: function (character) {
    return /\p{Pd}/u.test(String.fromCodePoint(character));
  },
  browser_lower: function (character) {
    return String.fromCodePoint(character).toLowerCase().codePointAt(0);
  },
  browser_compose: function (text, size, out, room) {
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    const composed = decoder.decode(HEAPU8.subarray(text, text + size)).normalize("NFC");
    return new TextEncoder().encodeInto(composed, HEAPU8.subarray(out, out + room)).written;
  },
});
