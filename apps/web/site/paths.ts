export const classPath = (id: string): string => `/classes/${id}`;

export function lessonPath(slug: string, classId?: string): string {
  return `${classId ? classPath(classId) : ''}/lessons/${slug}`;
}
