// scripts/site.js writes lesson-style.js from style/lessons.css.
declare const style: string;
export default style;
