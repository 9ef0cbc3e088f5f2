//! Our 80-bit arithmetic against LLVM's.

use proptest::prelude::*;
use rustc_apfloat::ieee::{Double, X87DoubleExtended as LongDouble};
use rustc_apfloat::{Float, FloatConvert};
use sharetree::slurm::f80::F80;

use crate::seeded;

fn decimal() -> impl Strategy<Value = String> {
    prop_oneof![
        (1..40_u32).prop_map(|small| small.to_string()),
        (1..u64::MAX).prop_map(|large| large.to_string()),
        "[1-9][0-9]{0,14}\\.[0-9]{1,12}",
        ("[1-9][0-9]{0,30}", -130..60).prop_map(|(digits, power)| format!("{digits}e{power}")),
    ]
}

/// Whether the two have the same bits, by way of the text that ours prints.
fn same(ours: F80, theirs: LongDouble) -> bool {
    ours.to_string()
        .parse::<LongDouble>()
        .unwrap()
        .bitwise_eq(theirs)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn arithmetic_matches_bit_for_bit(a in decimal(), b in decimal()) {
        let (ours_a, ours_b) = (F80::parse(&a).unwrap(), F80::parse(&b).unwrap());
        let (theirs_a, theirs_b) = (a.parse::<LongDouble>().unwrap(), b.parse::<LongDouble>().unwrap());
        prop_assert!(same(ours_a, theirs_a));
        prop_assert!(same(ours_a + ours_b, (theirs_a + theirs_b).value));
        prop_assert!(same(ours_a.less(ours_b), (theirs_a - theirs_b).value.max(LongDouble::ZERO)));
        prop_assert!(same(ours_a * ours_b, (theirs_a * theirs_b).value));
        prop_assert!(same(ours_a / ours_b, (theirs_a / theirs_b).value));
        prop_assert_eq!(Some(ours_a.cmp(&ours_b)), theirs_a.partial_cmp(&theirs_b));
        prop_assert_eq!(F80::parse(&ours_a.to_string()), Some(ours_a));
        let nearest: Double = theirs_a.convert(&mut false).value;
        prop_assert_eq!(u128::from(ours_a.to_f64().to_bits()), nearest.to_bits());
        prop_assert_eq!(F80::from(ours_a.to_f64()).to_f64(), ours_a.to_f64());
    }
}

#[test]
fn halfway_cases_go_to_even() {
    let parse = |text| F80::parse(text).unwrap();
    assert_eq!(parse("18446744073709551617"), parse("18446744073709551616"));
    assert_eq!(parse("18446744073709551619"), parse("18446744073709551620"));
    assert_eq!(
        F80::from(u64::MAX) + parse("0.5"),
        parse("18446744073709551616")
    );
}

/// These make the long division correct its first guess at a digit.
#[test]
fn quotients_of_awkward_significands_match() {
    let halves = [
        0,
        1,
        0x7fff_ffff,
        0x8000_0000,
        0x8000_0001,
        0xffff_fffe,
        0xffff_ffff_u64,
    ];
    let wholes = || {
        halves[3..]
            .iter()
            .flat_map(|high| halves.map(|low| high << 32 | low))
    };
    for (a, b) in wholes().flat_map(|a| wholes().map(move |b| (a, b))) {
        let [over, under] = [a, b].map(|whole| LongDouble::from_u128(whole.into()).value);
        assert!(
            same(F80::from(a) / F80::from(b), (over / under).value),
            "{a} / {b}"
        );
    }
}

#[test]
fn only_plain_numbers_are_read() {
    for text in ["", "-1", "nan", "inf", "1e999", "1e-999", "0x10", "1,5"] {
        assert_eq!(F80::parse(text), None, "{text}");
    }
}
