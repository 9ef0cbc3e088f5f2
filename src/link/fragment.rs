//! A link's fragment: `#tree=1.`, then zlib in URL-safe base64.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress, inflate_flags};
use percent_encoding::percent_decode_str;

use super::{VERSION, from_newer_version};
use crate::pace::Pace;
use crate::{Finding, limits};

const TAG: &str = "#tree=";
const COMPRESSION_LEVEL: i32 = 6;
/// How many bytes are compressed between two pauses.
const PIECE: usize = 32 << 10;
/// How far into a text the tag is looked for, in bytes.
const LONGEST_ADDRESS: usize = 4096;
/// Words that follow a link run into its last character, whose spare bits are then not zero.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

pub(super) async fn write(json: &str, pace: &dyn Pace) -> String {
    let mut data = BASE64.encode(deflate(json.as_bytes(), pace).await);
    // Chat programs take a last `-` or `_` for punctuation. One more zero byte shields it.
    if data.ends_with(['-', '_']) {
        data.push_str("AA");
    }
    format!("{TAG}{VERSION}.{data}")
}

async fn deflate(bytes: &[u8], pace: &dyn Pace) -> Vec<u8> {
    // A window above 0 asks for zlib's header and checksum.
    let flags = create_comp_flags_from_zip_params(COMPRESSION_LEVEL, 1, 0);
    let (mut compressor, mut packed) = (Box::new(CompressorOxide::new(flags)), Vec::new());
    let mut feed = |piece, flush| {
        compress_to_output(&mut compressor, piece, flush, |output| {
            packed.extend_from_slice(output);
            true
        });
    };
    for (at, piece) in bytes.chunks(PIECE).enumerate() {
        if at > 0 {
            pace.reached(at * PIECE, bytes.len()).await;
        }
        feed(piece, TDEFLFlush::None);
    }
    feed(&[], TDEFLFlush::Finish);
    packed
}

/// Whether `text` starts with a link, or is an address that has lost its tree.
pub(super) fn is_link(text: &str) -> bool {
    starts_with_tag(text) || is_web_address(text.trim_end())
}

fn starts_with_tag(text: &str) -> bool {
    unwrapped(opening(text)).contains(TAG)
}

/// What the link at the start of `text` holds.
pub(super) async fn read(text: &str, pace: &dyn Pace) -> Result<Vec<u8>, Finding> {
    if !starts_with_tag(text) {
        return Err(broken("link-empty", "holds no tree"));
    }
    let packed = decode(unwrapped(text).split_once(TAG).unwrap_or_default().1)?;
    inflate(&packed, pace).await
}

pub(super) fn is_web_address(text: &str) -> bool {
    let rest = (text.strip_prefix("https://")).or_else(|| text.strip_prefix("http://"));
    rest.is_some_and(|rest| {
        rest.starts_with(|first| first != '/') && !rest.contains(|c: char| c <= ' ')
    })
}

/// The first line, and the lines that it was wrapped onto. A link further down, such as one
/// under a pasted table, is not what the reader means to open.
fn opening(text: &str) -> &str {
    let lines = text[..text.floor_char_boundary(LONGEST_ADDRESS)].split_inclusive('\n');
    let is_one_word = |line: &str| !line.trim_matches(is_wrapping).contains([' ', '\t', '|']);
    let kept = (lines.enumerate()).take_while(|&(number, line)| number == 0 || is_one_word(line));
    &text[..kept.map(|(_, line)| line.len()).sum()]
}

/// `text` before mail and chat encoded, wrapped, quoted and escaped it.
fn unwrapped(text: &str) -> String {
    let bytes: Vec<u8> = percent_decode_str(text).collect();
    let mut text = String::from_utf8_lossy(&bytes).into_owned();
    text.retain(|character| !is_wrapping(character));
    text
}

fn is_wrapping(character: char) -> bool {
    character.is_whitespace() || matches!(character, '>' | '\\' | '\u{ad}' | '\u{200b}')
}

/// Reads what follows the tag.
fn decode(text: &str) -> Result<Vec<u8>, Finding> {
    let (version, data) = text.split_once('.').ok_or_else(cut)?;
    match version.parse() {
        Ok(VERSION) => {}
        Ok(VERSION..) => return Err(from_newer_version("link")),
        _ => return Err(damaged()),
    }
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    let length = data.bytes().take_while(is_base64).count();
    // One character over holds no whole byte.
    let data = &data[..length - usize::from(length % 4 == 1)];
    BASE64.decode(data).map_err(|_| damaged())
}

async fn inflate(packed: &[u8], pace: &dyn Pace) -> Result<Vec<u8>, Finding> {
    const FLAGS: u32 = inflate_flags::TINFL_FLAG_PARSE_ZLIB_HEADER
        | inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
    let mut state = Box::<DecompressorOxide>::default();
    let (mut bytes, mut rest) = (Vec::new(), packed);
    loop {
        let start = bytes.len();
        bytes.resize(start + 8 * PIECE, 0);
        let (status, taken, given) = decompress(&mut state, rest, &mut bytes, start, FLAGS);
        bytes.truncate(start + given);
        rest = &rest[taken..];
        limits::check_bytes(bytes.len())?;
        match status {
            TINFLStatus::Done => return Ok(bytes),
            TINFLStatus::HasMoreOutput => {}
            TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => {
                return Err(cut());
            }
            _ => return Err(damaged()),
        }
        pace.reached(packed.len() - rest.len(), packed.len()).await;
    }
}

fn cut() -> Finding {
    broken("link-cut", "was cut short")
}

fn damaged() -> Finding {
    broken("link-damaged", "is damaged or incomplete")
}

fn broken(code: &'static str, fault: &str) -> Finding {
    Finding::error(code, format!("This link {fault}."))
        .with_hint("Copy all of it, to its last character, or ask its sender for a saved file.")
}
