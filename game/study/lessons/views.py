from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.views.common import fresh_page
from game.study.lessons import course, progress
from game.study.lessons.exercise import LessonExercise
from game.study.table.serving import serve


@fresh_page
def course_page(request: HttpRequest) -> HttpResponse:
    finished = progress.finished_by(request.user.pk)
    left = [lesson for slug, lesson in course.LESSONS.items() if slug not in finished]
    context = {
        "chapters": course.CHAPTERS,
        "finished": finished,
        "done": len(course.LESSONS) - len(left),
        "total": len(course.LESSONS),
        "next_lesson": next(iter(left), None),
    }
    return render(request, "study/course.html", context)


def lesson_page(request: HttpRequest, lesson: str) -> HttpResponse:
    if lesson not in course.LESSONS:
        raise Http404
    # A lesson that shows the card counter needs it, so the option to hide it is left out.
    return serve(LessonExercise(request, course.LESSONS[lesson]), {"has_counter": False})


@require_POST
def answer_offer(request: HttpRequest) -> HttpResponse:
    progress.answer_offer(request)
    if "accept" in request.POST:
        return redirect("lesson", next(iter(course.LESSONS)))
    return redirect("lobby")
