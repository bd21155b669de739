<?php
// A comparison function sees the same pairs as in PHP, in the same order.
function shuffled($count, &$seed)
{
    for ($values = []; count($values) < $count; $values[] = ($seed >> 8) % ($count + 3)) {
        $seed = ($seed * 1103515245 + 12345) % 2147483648;
    }
    return $values;
}

$seed = 1;
foreach ([...range(2, 20), 33, 100, 1023, 1024, 1500] as $count) {
    $calls = $digest = 0;
    for ($round = 0; $round < ($count < 100 ? 12 : 1); $round++) {
        $values = shuffled($count, $seed);
        usort($values, function ($x, $y) use (&$calls, &$digest, $round) {
            $calls++;
            $digest = ($digest * 31 + $x * 2000 + $y) % 1000000007;
            return $round % 4 == 3 ? $digest % 3 - 1 : $x <=> $y; // Some rounds answer at random.
        });
    }
    echo "$count: $calls calls, digest $digest, ", implode(',', array_slice($values, 0, 20)), "\n";
}
