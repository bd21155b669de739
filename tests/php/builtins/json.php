<?php
// json_encode() with each flag that changes its text.
class Point
{
    public $x = 1;
    protected $y = 2;
    public int $unset;
}
$self = new stdClass;
$self->self = $self;
$loop = [1];
$loop[] = &$loop;
$values = [
    [null, true, false, -1, 1.0, 0.1, -0.0, 1e50],
    "é😀\u{2028}/\\\"'<>&\x01\x08\x0c\n\r\t\x7f",
    [[], new stdClass, [1 => 1], ['a' => [1, [2]]], new Point, (object) [1], fn() => 1],
    ['12', '1e2', '1e999', ' 1', 'x', '' => ''],
    [1e999],
    ["a\xff\xe2\x82b\xed\xa0\x80\xc0\x80\xf4\x90\x80\x80\xf0\x9f"],
    ["\xff" => 1],
    $self,
    $loop,
];
foreach ([0, 15, 16, 32, 64 | 256, 256 | 2048, 128, 512, 1024, 1 << 20, 1 << 21] as $flags) {
    echo "flags $flags\n";
    foreach ($values as $value) {
        var_dump(json_encode($value, $flags));
    }
}
var_dump(json_encode([[]], 0, 2), json_encode([[]], depth: 1), json_encode([[1]], 512, 1));
foreach (["\xe2\xff\x80", "\xc3\xc0\x80", "\xf0\x80\xc3\xa9"] as $broken) {
    echo json_encode($broken, JSON_INVALID_UTF8_SUBSTITUTE), "\n";
}
var_dump(json_encode([], depth: PHP_INT_MAX));
