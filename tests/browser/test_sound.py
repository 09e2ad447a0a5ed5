NAMES = ["deal", "select", "play", "pass", "turn", "tick", "bid", "bomb"]
NAMES += ["rocket", "plane", "spring", "alert", "win", "lose", "level", "chat"]

# Each call loads its own copy of the module, which takes the recorder for the loudspeaker.
RECORD = """async ([name, muted]) => {
    const recorder = new OfflineAudioContext(1, 2 * 22050, 22050);
    Object.defineProperty(recorder, "state", { value: "running" });
    window.AudioContext = function () { return recorder; };
    const sound = await import(`/static/js/sound.js?${name}-${muted}`);
    sound.setMuted(muted);
    sound.play(name);
    const samples = (await recorder.startRendering()).getChannelData(0).map(Math.abs);
    const peak = part => part.reduce((a, b) => Math.max(a, b));
    return { peak: peak(samples), tail: peak(samples.slice(-2205)) };
}"""


def with_sound(page, expression):
    return page.evaluate(f"import('/static/js/sound.js').then(sound => {expression})")


def test_each_sound_is_audible_short_and_undistorted_unless_muted(visit):
    page = visit()
    page.keyboard.press("a")
    for name in NAMES:
        recording = page.evaluate(RECORD, [name, False])
        assert 0.03 < recording["peak"] < 1, name
        assert recording["tail"] < 0.001, name
    assert page.evaluate(RECORD, ["bomb", True])["peak"] == 0


def test_the_mute_is_remembered_and_survives_blocked_storage(visit):
    page = visit()
    assert with_sound(page, "sound.isMuted()") is False
    with_sound(page, "sound.setMuted(true)")
    page.reload()
    assert with_sound(page, "sound.isMuted()") is True

    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })"
    )
    page.reload()
    assert with_sound(page, "sound.isMuted()") is False
    assert with_sound(page, "(sound.setMuted(true), sound.isMuted())") is True


def test_audio_starts_only_with_the_first_gesture(visit, site):
    page = visit().context.new_page()
    # Playwright's own evaluate counts as a gesture, so the page has to play by itself.
    page.add_init_script("""
        let started = 0;
        window.AudioContext = class extends AudioContext { constructor() { super(); started++; } };
        addEventListener("load", async () => {
            (await import("/static/js/sound.js")).play("turn");
            console.log(`started ${started}`);
        });
        addEventListener("keyup", () => console.log(`started ${started}`));
    """)
    with page.expect_console_message() as before:
        page.goto(site.url)
    with page.expect_console_message() as after:
        page.keyboard.press("a")
    assert [before.value.text, after.value.text] == ["started 0", "started 1"]
