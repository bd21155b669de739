<?php
// Corners of the language that generated programs reach.
class Typed
{
    const FLAT = [1];
    const NESTED = [[1]];
    public int $int = 5;
    public float $float = 2;
}
debug_zval_dump(Typed::FLAT, Typed::NESTED, (array) null);

$b = range(1, 1);
$a = &$b;
$a[] = $b;
debug_zval_dump($a);

$links = [&$one];
unset($one);
foreach ($links as $links[]) {
}
$name = str_repeat('n', 2);
$$name = null;
debug_zval_dump($links, $name, 1.5 . $$name);

$typed = new Typed;
$text = 'abc';
show(
    fn() => [] * $typed,
    fn() => $typed[0] .= 1,
    fn() => $typed[] = $undefined,
    fn() => $typed->int %= 0,
    fn() => $typed->float %= 0,
    fn() => $typed,
    fn() => array_key_exists(new stdClass, [new stdClass]),
    function () use (&$text) { return match ($text) { 1 => 1 }; },
    function () use ($text) { unset($text['x'][0]); },
    function () use ($text) { unset($text[[]][0]); },
);
var_dump(new stdClass);
