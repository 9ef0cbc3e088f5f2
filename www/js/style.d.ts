/** The style sheets of a figure, which scripts/site.js joins into `style.js`. */
declare const style: string;
export default style;
