<?php
// What every generated program starts with: types and functions that hold values in each way.
#[AllowDynamicProperties]
class Plain
{
    const LIST = [1, [2]];
    public static $shared = [];
    public $p = null;
    public $q = [0];

    function __construct($p = null) { $this->p = $p; }
    function set($value) { $this->q = $value; return $this; }
    function &link() { return $this->p; }
    function reader() { return fn() => $this->p; }
    static function keep($value) { static::$shared[] = $value; }
    function __invoke($value = null) { return [$value, $this->q]; }
}

class Loud extends Plain
{
    function __destruct() { echo 'end of ', spl_object_id($this), "\n"; }
    function __clone() { $this->q = [$this->q]; }
    function __toString() { return 'loud' . spl_object_id($this); }
}

class Phoenix extends Plain
{
    function __destruct() { echo "rising\n"; Plain::$shared['risen'] = $this; }
}

class Sore extends Plain
{
    function __destruct() { throw new Exception('sore ' . spl_object_id($this)); }
}

class Collecting extends Plain
{
    function __destruct() { $this->p = null; var_dump(gc_collect_cycles()); }
}

class Secret
{
    protected $guarded = [1];
    function __construct(private $hidden) {}
    function reveal() { return get_object_vars($this); }
}

class Typed
{
    public int $int = 1;
    public float $float;
    public string $string = 'a';
    public bool $bool = false;
    public array $array = [];
    public ?int $maybe = null;
    public Plain $plain;
}

class Carrier extends Exception
{
    function __construct(public $load) {}
}

const FIXED = [1, ['k' => 2]];

function same($value) { return $value; }
function peek($value) { debug_zval_dump($value); }
function put(&$target, $value = 0) { $target = $value; }
function &through(&$target) { return $target; }
function gather(...$values) { return $values; }
function link_all(&...$values) { return $values; }
function arguments($first = 1) { $first = [$first]; return func_get_args(); }
function remember($value) { static $last; $before = $last; $last = $value; return $before; }
function &kept() { static $kept = [0]; return $kept; }
function rescue($first, $last) { try { return [$first]; } finally { if ($last) return $last; } }
function typed(int $value, ?string $label = null): string { return $value; }
function dynamic($function, ...$arguments) { return $function(...$arguments); }
function holed($array) { unset($array[array_key_first($array) ?? 0]); return $array; }
function say($value) { echo '(', gettype($value), ')'; return $value; }
function fail($value) { throw new Exception('failed'); }
function report($error) { echo get_class($error), ': ', $error->getMessage(), "\n"; }
function start() { return [range(1, 3), ['k' => 'v'], new Loud, new stdClass, str_repeat('s', 2)]; }
