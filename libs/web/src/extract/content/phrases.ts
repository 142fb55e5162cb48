/** What the text of a block may say or look like. */
export const PHRASES = {
  sentence: /[.!?。！？।][”"’')]?$/,
  cutShort: /(?:…|\.\.\.)\]?$|(?:read|learn|see|view) more\W*$|continue reading\W*$/i,
  leadIn: /[:：]$/,
  question: /[?？]$/,
  price: /[$€£¥₹]\s?\d|\d\s?[€円]/,
  date: /\b(?:19|20)\d\d\b|\bago\b|\d:\d\d|\bmin(?:ute)?s? read/i,
  byline: /^(?:by|written by|posted|published|updated|last updated|reviewed by|edited by|reporting by)\b/i,
  credit: /©|copyright|rights reserved|getty|shutterstock|^(?:photo|image|source|credit)s?\b/i,
  appeal:
    /\b(?:subscribe|newsletter|sign up|sign in|log in|follow us|share this|contact us|click here|free trial|download)\b/i,
  legal:
    /\b(?:cookies?|privacy|terms of|affiliate|commission|disclaimer|javascript|browser|advertisement)\b/i,
  pointer: /^\W*(?:read (?:also|more|next)|also read|related|see also|more:|recommended|watch:)/i,
  network: /\b(?:facebook|twitter|linkedin|instagram|pinterest|whatsapp)\b/i,
  shopping: /\b(?:cart|shipping|returns?|in stock|checkout|wishlist|warranty)\b/i,
  buy: /^(?:add to (?:cart|bag|basket)|buy (?:it )?now)/i,
  firstPerson: /\b(?:I|[Mm]y)\b/,
  company: /\b(?:we|our)\b/i,
  footnote: /^[*†‡]/,
  biography:
    /\bis an? (?:\w+ ){0,3}(?:writer|editor|reporter|journalist|author|correspondent)\b|^(?:he|she) /i,
};

/** What a heading may announce. */
export const SECTIONS = {
  related:
    /related|also like|also read|more from|more (?:stories|articles|posts)|recommended|popular|recent|latest|similar|read (?:next|more)|trending|explore|also (?:viewed|bought)|bought together/i,
  comments: /comment|repl(?:y|ies)|responses?\b|thoughts on/i,
  reviews: /reviews\b|testimonial|(?:clients|customers) (?:say|are saying)/i,
  details: /description|details|features|specifications|overview/i,
  author: /about the author|^authors?$|written by|^about /i,
  questions: /faq|frequently|\?$/i,
  sources: /references|sources|further reading|see also|footnotes/i,
  appeal: /subscribe|newsletter|sign up|share|follow|get started|contact|ready to/i,
  contents: /contents|on this page|in this article/i,
};
