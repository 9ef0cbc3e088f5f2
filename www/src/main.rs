//! The program does nothing until a script in `js/` calls one of the library's exports.

use sharetree_www as _;

fn main() {}
