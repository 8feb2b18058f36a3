//! The greatest common divisor of two periods, which are mostly short.

const TABLED: usize = 64;

static TABLE: [[u8; TABLED]; TABLED] = {
    let mut table = [[0; TABLED]; TABLED];
    let mut pair = 0;
    while pair < TABLED * TABLED {
        let (a, b) = (pair / TABLED, pair % TABLED);
        table[a][b] = if a == 0 {
            b as u8
        } else if b == 0 {
            a as u8
        } else if b < a {
            table[b][a]
        } else {
            table[a][b - a]
        };
        pair += 1;
    }
    table
};

#[inline(always)]
pub(super) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while a | b >= TABLED as u64 {
        if b == 0 {
            return a;
        }
        (a, b) = (b, a % b);
    }
    TABLE[a as usize % TABLED][b as usize % TABLED].into()
}

#[test]
fn it_is_the_greatest_divisor_of_both() {
    for (a, b) in (0..150).flat_map(|a| (1..150).map(move |b| (a, b))) {
        assert_eq!(Some(gcd(a, b)), (1..=b).rfind(|divisor| a % divisor == 0 && b % divisor == 0));
    }
}
